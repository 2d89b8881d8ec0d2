"""The next hint: the most useful thing that a player does not know yet. No secret is ever seen.

`coach` chooses among three kinds: a fact with its proof, from `facts`; a count or a few cases that
the rows leave, from `counts`; and `advice` on the everyday words that fit.
"""
