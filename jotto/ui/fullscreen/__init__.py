"""The full-screen view.

`app` hands each key, in order, to the `page` on top: the `board`, or one of the `menus`. A page
asks play for things through `worker`, and draws them with `tiles` and `text` in a `palette`.
"""
