"""Build English again, with only very common words at the easy level."""

import jotto

simple = jotto.build_dictionary(lang="en", lengths=[4, 5], zipf={"easy": 5})
difference = jotto.open_dictionary("en").compare(simple)
print(f"{len(difference.changed)} words have moved to another level.")
simple.save("simple-english")  # Play it with: jotto --dict simple-english --level easy
