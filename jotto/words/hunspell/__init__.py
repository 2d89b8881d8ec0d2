"""Listing the words of a Hunspell dictionary: those that Hunspell accepts, compounds aside.

Compounds are not generated, since a dictionary that allows them allows no end of them.

`affix_file` and `entries` read the two files. `index` finds the affixes that fit a word,
`derivations` combines them, and `expansion` takes out what is forbidden.
"""

from jotto.words.hunspell.affix_file import declared_encoding
from jotto.words.hunspell.expansion import Family, families

__all__ = ["Family", "declared_encoding", "families"]
