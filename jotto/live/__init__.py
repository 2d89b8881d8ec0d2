"""Play across machines: a host that referees, and the page and the client that join it."""
