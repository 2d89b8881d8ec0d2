"""What is kept between runs: games, settings and the statistics drawn from them."""
