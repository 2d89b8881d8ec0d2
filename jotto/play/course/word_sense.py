"""Lessons in what it adds to know that the secret is a word."""

import random
from functools import partial

from jotto.engine import Rules, repeats_a_symbol, score
from jotto.engine.prose import sentences
from jotto.modes import Setup
from jotto.play.course.boards import WORDS, Board, pick, redrawn, require, secrets
from jotto.play.course.lesson import Exercise, Lesson
from jotto.play.course.questions import ask_code, ask_symbols, need_not_be_in

VOWELS = "aeiouy"
FAMILIAR = 400
"""How many more words may be played, since few of the commonest are anagrams."""


def _legal_secrets(rules: Rules, letters: set[str]) -> list[str]:
    """Every word made of these letters that a person could choose, however rare."""
    words = rules.vocabulary.guesses if rules.vocabulary else ()
    return [word for word in words if letters.issuperset(word) and not repeats_a_symbol(word)]


@redrawn(WORDS)
def _needs_a_vowel(rng: random.Random, setup: Setup) -> Exercise:
    words, vowel = secrets(setup.rules), rng.choice(VOWELS[:-1])
    secret = pick(rng, (word for word in words if set(word).intersection(VOWELS) == {vowel}))
    misses = [word for word in words if set(word).isdisjoint(secret)]
    untried, guesses = set(VOWELS) - {vowel}, list[str]()
    while untried:
        require(len(guesses) < 3)
        wanted = min(2, len(untried))
        guesses.append(pick(rng, (w for w in misses if len(untried.intersection(w)) >= wanted)))
        untried -= set(guesses[-1])
    board = Board.played(setup, secret, guesses)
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
    rules, words = setup.rules, secrets(setup.rules)
    familiar = rules.vocabulary.familiar if rules.vocabulary else ()
    secret = rng.choice(words)
    guess = pick(rng, filter(set(secret).issuperset, (*words, *familiar[:FAMILIAR])))
    require(not repeats_a_symbol(guess))
    board = Board.played(setup, secret, [guess])
    say, feedback = board.say, score(secret, guess)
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
