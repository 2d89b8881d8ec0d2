"""The `page` on which a session is played.

`scene` paces the events, `controls` turns keys into lines, and `table`, `rows`, `talk` and
`ending` draw what is shown. It opens `commands`, `help` and `review`.
"""
