"""Dictionaries: reading word files, building lists from them, and storing and changing those.

`importing` turns people's files into words, and `building` turns words into a dictionary. Playing
loads neither, unless it is given a word file.
"""
