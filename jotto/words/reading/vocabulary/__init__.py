"""Finding the word in an entry of a vocabulary list, such as Hund in "der Hund, -e".

`grammars` has the facts of each language. `trimming` takes an entry apart, `headword` finds the
word in each part, and `identification` tells which language some entries are in.
"""
