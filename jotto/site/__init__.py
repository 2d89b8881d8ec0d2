"""jotto in a browser, where this package runs in a worker and the page only draws.

The worker calls `bridge`, which passes each request to the `app` and returns a view. `messages`
declares both. `addresses` says what a link opens, `home` and `pages` are the site's own menus,
`keeping` has the player's files saved, and `late_parts` fetches what the first game does without.
"""
