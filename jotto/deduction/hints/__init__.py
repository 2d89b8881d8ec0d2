"""The next hint: the most useful thing that a player does not know yet. No secret is ever seen.

`coach` chooses among three kinds of hint. Where the rows prove something, `facts` gives the proof.
Where they leave a few cases, `counts` gives those. Otherwise `experiments` finds a guess to play,
and says what each of its scores would prove.
"""
