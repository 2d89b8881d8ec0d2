"""What makes a better player: reviews of games, the course, and puzzle sheets to print."""
