"""The full-screen view.

`state` gathers a session's updates, `controls` turns keys and clicks into lines, which `worker`
plays, `layout` shares the screen among the parts that are drawn, and only `app` knows Textual.
"""
