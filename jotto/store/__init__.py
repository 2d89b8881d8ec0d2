"""What is kept between runs: games and settings."""
