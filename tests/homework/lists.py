"""Small lists for the tests of homework."""

ANIMALS = {
    "der Hund": "dog",
    "die Katze": "cat",
    "das Pferd": "horse",
    "der Bär": "bear",
    "die Maus": "mouse",
    "der Vogel": "bird",
    "die Kuh": "cow",
    "das Schaf": "sheep",
    "der Fisch": "fish",
    "der Löwe": "lion",
    "die Ente": "duck",
    "guten Morgen": "good morning",
}
ENTRY_FOR = {meaning: entry for entry, meaning in ANIMALS.items()}


def as_csv(entries):
    rows = "".join(f"{entry},{meaning}\n" for entry, meaning in entries.items())
    return f"Word,Meaning\n{rows}"
