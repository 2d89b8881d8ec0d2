"""Dictionaries.

`importing` turns people's files into words, and `building` turns words into a dictionary. Playing
loads neither, unless it is given a word file.
"""
