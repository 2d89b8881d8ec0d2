"""The page on which a session is played, and its parts.

`page` draws a scene with `table`, `rows` and `blocks`, and `controls` turns keys into lines. It
opens `commands`, `help` and `review`.
"""
