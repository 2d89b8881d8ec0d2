"""Lets `python -m jotto` run the command."""

from jotto.cli.main import main

main()
