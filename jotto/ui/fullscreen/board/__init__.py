"""The page on which a session is played.

`state` gathers the updates, `controls` turns keys into lines, and `layout` shares the screen among
the `rows`, the `pad` and the `talk`.
"""
