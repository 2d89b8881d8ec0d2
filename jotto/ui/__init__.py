"""Three views of the same events: lines, JSON and the full screen."""
