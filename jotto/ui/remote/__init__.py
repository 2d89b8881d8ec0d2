"""Lines and JSON for a game that is refereed elsewhere, where news comes while the player types."""
