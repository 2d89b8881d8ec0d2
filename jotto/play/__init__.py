"""The activities, such as a game or a match. Each takes typed lines, and gives back events."""
