"""The full-screen view.

`scene` gathers a session's events, `controls` turns keys and clicks into lines for the session,
`tiles`, `rows`, `side`, `pages` and `frame` draw the scene, and only `app` knows Textual.
"""
