"""Homework on the site.

A teacher's list is a `draft`, which `reading` makes from a file, `editing` corrects and `teaching`
hands out and reports on. A pupil's side is in `studying`.
"""
