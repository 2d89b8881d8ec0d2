"""Listing the words of a Hunspell dictionary: those that Hunspell accepts, compounds aside.

Compounds are not generated, since a dictionary that allows them allows no end of them.
"""
