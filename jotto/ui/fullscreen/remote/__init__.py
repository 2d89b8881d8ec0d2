"""The board for a game that is refereed elsewhere. A local game imports none of this."""
