"""The ways of reasoning, each beside the `say_` function that words its finding or its conflict.

`order` says which is tried first.
"""
