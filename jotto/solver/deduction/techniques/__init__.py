"""The ways of reasoning. Each is a small function, and `order` says which is tried first."""
