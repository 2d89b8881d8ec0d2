"""The ways of reasoning, each beside the `say_` function that words its finding or its conflict.

A technique takes what is `Known` and yields a `Finding` for each thing that it can show. Its
docstring has an example. `order` says which is tried first.
"""
