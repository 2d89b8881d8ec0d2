"""Events in sentences, and the two views that print them: plain lines and JSON."""
