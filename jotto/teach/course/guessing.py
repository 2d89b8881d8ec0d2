"""Lessons in what it adds to know that the secret is a word, and in choosing the next guess."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial

from jotto.engine import Feedback, Reason, RefusedError, Rules, repeats_a_symbol, score
from jotto.english import bulls_and_cows, listed, sentences
from jotto.modes import Setup
from jotto.teach.course.exercises import (
    FOUR_DIGITS,
    WORDS,
    Exercise,
    Judgement,
    Lesson,
    Scenario,
    ask,
    ask_code,
    ask_symbols,
    mixed,
    need_not_be_in,
    pick,
    redrawn,
    require,
    secrets,
    shuffled,
)

VOWELS = "aeiouy"
FAMILIAR = 400
"""How many more words may be played, since few of the commonest are anagrams."""


def _legal_secrets(rules: Rules, letters: set[str]) -> list[str]:
    """Return every word made of these letters that a person could choose, however rare."""
    words = rules.vocabulary.guesses if rules.vocabulary else ()
    return [word for word in words if letters.issuperset(word) and not repeats_a_symbol(word)]


@redrawn(WORDS)
def _needs_a_vowel(rng: random.Random, setup: Setup) -> Exercise:
    """Draw an exercise whose rows rule out every vowel but one."""
    words = secrets(setup.rules)
    vowel = rng.choice(VOWELS[:-1])
    secret = pick(rng, (word for word in words if set(word).intersection(VOWELS) == {vowel}))
    misses = [word for word in words if set(word).isdisjoint(secret)]
    untried = set(VOWELS) - {vowel}
    guesses = list[str]()
    while untried:
        require(len(guesses) < 3)
        wanted = min(2, len(untried))
        guesses.append(pick(rng, (w for w in misses if len(untried.intersection(w)) >= wanted)))
        untried -= set(guesses[-1])
    board = Scenario.played(setup, secret, guesses)
    require(board.always_in == {vowel})
    # A few words, such as CRWTH, have no vowel. The rows must rule those out as well.
    left = set(setup.rules.alphabet.symbols).difference(*guesses)
    require(not _legal_secrets(setup.rules, left - {vowel}))
    say = board.say
    reason = sentences(
        f"the rows scored nothing, so {say.that(VOWELS.replace(vowel, ''), 'out')}",
        f"the word needs a vowel, and only {say.name(vowel)} is left",
        f"so {say.that(vowel, 'in')}",
    )
    question = "Which letter must be in the secret word? Type it."
    return ask_symbols(board, question, vowel, reason, partial(need_not_be_in, board))


@redrawn(WORDS)
def _arrange(rng: random.Random, setup: Setup) -> Exercise:
    """Draw an exercise in which one row has all the letters, and only one word fits it."""
    rules = setup.rules
    words = secrets(setup.rules)
    familiar = rules.vocabulary.familiar if rules.vocabulary else ()
    secret = rng.choice(words)
    guess = pick(rng, filter(set(secret).issuperset, (*words, *familiar[:FAMILIAR])))
    require(not repeats_a_symbol(guess))
    board = Scenario.played(setup, secret, [guess])
    say = board.say
    feedback = score(secret, guess)
    anagrams = _legal_secrets(rules, set(secret))
    require([word for word in anagrams if score(word, guess) == feedback] == [secret])
    kept = [letter for letter, hidden in zip(guess, secret, strict=True) if letter == hidden]
    moved = f"only {say.that(kept, 'in the same place')}" if kept else "every letter has moved"
    reason = sentences(
        f"the secret is {say.code(secret)}", f"it has the letters of {say.code(guess)}, and {moved}"
    )
    return ask_code(board, "What is the secret word? Type it.", secret, reason)


WORD_SENSE = Lesson(
    "word-sense",
    "Words need vowels",
    "Use what you know about words to find a letter.",
    (
        "The secret is a real word, and that is a clue too. Nearly every word needs a vowel: "
        "A, E, I, O or U, or else a Y, as in MYTHS.",
        "Say MOUSE and HANDY both score nothing. Then O, U, E, A and Y are out. The only vowel "
        "left is I. So I is in, though you have not tried it yet.",
        "Other habits of words help too. If Q is in, try U right after it.",
    ),
    _needs_a_vowel,
)

ARRANGE = Lesson(
    "arrange",
    "Make a word",
    "Turn the right letters into the right word.",
    (
        "When a row's bulls and cows make five, you have all the letters. They can go in many "
        "orders, but very few of those are words. Think of a word, then check it against the "
        "score: each bull stays where it is, and each cow moves.",
        "Say LEMON scores three bulls and two cows. Three letters stay, and two change places. "
        "Swapping E and O gives LOMEN, which is no word. Swapping L and M gives MELON.",
    ),
    _arrange,
    exercises=2,
)


COMMON_LETTERS = frozenset("eartiosln")
REPETITIVE = (
    *("daddy", "mummy", "puppy", "poppy", "teeth", "geese", "onion", "cocoa", "kayak", "level"),
    *("radar", "fluff", "error", "sense", "queue", "civic", "vivid", "madam", "nanny", "salsa"),
)
"""Openers with only three different letters. No secret repeats one, so they are listed here."""
CLEARLY_WORSE = 1.5
"""How many times as many words a poor opener must leave."""


def _split(candidates: Iterable[str], guess: str) -> dict[Feedback, list[str]]:
    """Return the candidates that would be left after each score."""
    groups = defaultdict(list)
    for code in candidates:
        groups[score(code, guess)].append(code)
    return groups


def _left_on_average(candidates: Sequence[str], guess: str) -> int:
    groups = _split(candidates, guess).values()
    return round(sum(len(group) ** 2 for group in groups) / len(candidates))


@redrawn(WORDS)
def _opening(rng: random.Random, setup: Setup) -> Exercise:
    """Draw an exercise in choosing a first guess, among a good, a rare and a repetitive word."""
    board = Scenario(setup)
    words = secrets(setup.rules)
    say = board.say
    best = pick(rng, filter(COMMON_LETTERS.issuperset, words))
    rare = pick(rng, (word for word in words if len(COMMON_LETTERS.intersection(word)) < 2))
    repetitive = rng.choice(REPETITIVE)
    left = {word: _left_on_average(words, word) for word in (best, rare, repetitive)}
    require(min(left[rare], left[repetitive]) >= CLEARLY_WORSE * left[best])
    unusual = say.names(letter for letter in rare if letter not in COMMON_LETTERS)
    flaws = {
        rare: f"spends its turn on {unusual}, which fewer words have",
        repetitive: "repeats letters, so it tests only three",
    }
    reason = sentences(
        f"{say.code(best)} tests five different letters, all common",
        f"after it, only about {left[best]} of {len(words)} everyday words would still fit",
    )
    choices = [say.code(word) for word in shuffled(rng, list(left))]

    def fault(text: str) -> str:
        word = setup.rules.alphabet.read(text)
        if word not in left:
            raise RefusedError(Reason.SYMBOL, f"Type {listed(choices, 'or')}.")
        if word == best:
            return ""
        return f"{say.code(word)} {flaws[word]}. After it, about {left[word]} words would still fit"

    question = f"Which is the best first guess: {listed(choices, 'or')}? Type it."
    return ask(board, question, say.code(best), reason, fault, choices)


@redrawn(FOUR_DIGITS)
def _one_change(rng: random.Random, setup: Setup) -> Exercise:
    """Draw an exercise in making up a guess that tests one digit."""
    digits = mixed(rng, setup.rules.alphabet.symbols)
    guess = digits[:4]
    dead = digits[4]
    board = Scenario.played(setup, mixed(rng, digits.replace(dead, ""))[:4], [guess])
    total = board.turns[0].feedback.jots
    asked = rng.choice(guess)
    require(total == 2)
    candidates = [code for code in board.candidates if dead not in code]
    model = guess.replace(asked, dead)
    effect = sentences(
        f"it keeps the other digits, and swaps {asked} for the {dead} that is out",
        f"if the total drops to one, {asked} is in",
        f"if it stays at two, {asked} is out",
    )

    def judge(text: str) -> Judgement:
        typed = setup.rules.read_guess(text)
        for feedback, codes in _split(candidates, typed).items():
            example = {asked in code: code for code in codes}
            if len(example) == 2:
                doubt = f"the secret could be {example[True]}, with {asked}, or {example[False]}"
                fault = f"if {typed} scored {bulls_and_cows(*feedback)}, {doubt}, without it"
                return Judgement(False, sentences(fault, f"try {model} instead", effect))
        if set(typed) == set(model):
            return Judgement(True, effect)
        works = f"whatever {typed} scores, you will know about {asked}"
        return Judgement(True, sentences(works, f"{model} is a simple way too", effect))

    question = (
        f"You know that {dead} is out. Type a guess of four different digits "
        f"whose score is sure to tell you whether {asked} is in."
    )
    return Exercise(setup, board.turns, question, model, judge)


@redrawn(WORDS)
def _probe(rng: random.Random, setup: Setup) -> Exercise:
    """Draw an exercise in finding the guess that tells three similar words apart."""
    words = secrets(setup.rules)
    guess = rng.choice(words)
    place = rng.randrange(setup.rules.length)
    before = guess[:place]
    after = guess[place + 1 :]
    family = [w for w in words if w.startswith(before) and w.endswith(after) and w != guess]
    require(len(family) >= 3)
    left = sorted(rng.sample(family, 3))
    board = Scenario.played(setup, left[0], [guess])
    letters = {word[place] for word in left}
    say = board.say
    # With none of the letters that all three share, a probe's score is easy to foresee.
    plain = [word for word in words if set(before + after).isdisjoint(word)]
    probe = pick(rng, (word for word in plain if len(_split(left, word)) == 3))
    idle = pick(rng, filter(letters.isdisjoint, plain))
    choices = [say.code(word) for word in shuffled(rng, [probe, idle, rng.choice(left)])]

    def outcomes(word: str) -> str:
        scores = "; ".join(
            f"{bulls_and_cows(*score(code, word))} means {say.code(code)}" for code in left
        )
        return f"{say.code(word)} gets a different score from each: {scores}"

    def judge(text: str) -> Judgement:
        typed = setup.rules.read_guess(text)
        feedback, alike = max(_split(left, typed).items(), key=lambda group: len(group[1]))
        if len(alike) == 1:
            return Judgement(True, sentences(outcomes(typed)))
        doubt = f"it could still be {listed(map(say.code, alike), 'or')}"
        fault = f"if {say.code(typed)} scored {bulls_and_cows(*feedback)}, {doubt}"
        return Judgement(False, sentences(fault, outcomes(probe)))

    question = (
        f"Say the secret is {listed(map(say.code, left), 'or')}. "
        f"Which guess is sure to tell them apart? Type {listed(choices, 'or')}."
    )
    return Exercise(setup, board.turns, question, say.code(probe), judge, tuple(choices))


OPENING = Lesson(
    "opening",
    "The first guess",
    "Open with five different, common letters.",
    (
        "Your first guess will hardly ever win. Its job is to tell you as much as it can. So "
        "use five different letters, and choose ones that many words have. The commonest are "
        "E, A, R, T, I, O, S, L and N.",
        "TRAIN tests five common letters. PUPPY tests only three letters. JUMPY tests five, but "
        "few words have them, so it usually scores little and leaves lots of words.",
        "In a number game, just start with four different digits.",
    ),
    _opening,
)

ONE_CHANGE = Lesson(
    "one-change",
    "One change at a time",
    "Make a guess that tests a single digit.",
    (
        "If you change many digits at once, it is hard to tell which change mattered. To test "
        "one digit, keep the rest, and swap it for a digit that you know is out.",
        "Say 1234 has a total of two, and you know that 9 is out. To test 4, guess 1239. If the "
        "total drops to one, you lost a digit that scored, so 4 is in. If it stays at two, 4 is "
        "out.",
        "This is not always the fastest way, but it is a sure one when you are stuck.",
    ),
    _one_change,
)

PROBE = Lesson(
    "probe",
    "A guess that cannot win",
    "Tell several words apart with one guess.",
    (
        "Say the secret is MIGHT, NIGHT or SIGHT. Trying them one by one could take three "
        "guesses. It is safer to play a probe: a word that cannot win, but that tests the "
        "letters in which they differ.",
        "MONEY tests M and N. A bull means MIGHT. A cow means NIGHT. Nothing means SIGHT. "
        "Whatever it scores, you win with your next guess.",
        "A good probe gets a different score from each word that is left.",
    ),
    _probe,
)
