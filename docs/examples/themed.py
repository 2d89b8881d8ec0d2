"""Make a dictionary about the seaside from a list in code."""

import jotto

WORDS = {
    "whale": "the largest animal",
    "shell": "a crab lives in one",
    "sea lion": "a seal with ears",
    "beach": "sand by the sea",
}

seaside = jotto.build_dictionary(WORDS, base="en", repeats=True)
for entry in seaside.entries():
    print(f"{entry.text}: {entry.meaning}")
seaside.save("seaside")  # Play it with: jotto --dict seaside
