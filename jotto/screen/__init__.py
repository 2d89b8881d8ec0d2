"""The full screen, on Textual. Its look and its layout are in `jotto.tcss`.

`page` gives each key, in order, to the page on top: the `board`, one of the `menus`, or a dialog.
Tiles, charts and wrapped prose are drawn on a `canvas`, and everything else is Textual's own.
"""
