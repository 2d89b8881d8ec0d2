"""The host: one referee, and the server through which its players reach it."""
