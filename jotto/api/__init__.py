"""What programs call. `games` plays and solves, and `dictionaries` builds and reads word lists.

`jotto/__init__.py` chooses which of these names are public.
"""
