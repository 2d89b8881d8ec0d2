"""The rules in a newcomer's words, made from the rules that are in force."""

from collections import Counter

from jotto.engine import Rules, Turn
from jotto.engine.rules import how_to_score, surplus
from jotto.english import (
    agree,
    counted,
    counted_in_words,
    in_words,
    listed,
    sentences,
    times,
)
from jotto.modes import Mode, Setup
from jotto.play.events import Briefing

CLUES = ":clue shows a word's meaning. :giveup shows the word, which comes back later."
FIRST_ROWS = 2
"""So many rows of a first game are spelled out."""
STRICT = "Every guess must fit all the rows before it."


def goal(setup: Setup) -> str:
    if setup.grade:
        return f"Only one {shape(setup)} fits these rows. Find it."
    limit = setup.rules.limit
    within = f" in {counted(limit, 'guess')}" if limit else ""
    return f"Find the secret {shape(setup)}{within}."


def parts(breaks: str) -> list[str]:
    """Say what is said of a phrase, given its breaks. A word has none."""
    return (
        [f"It has parts, as in a crossword: ({breaks}). Breaks need no typing."] if breaks else []
    )


def shape(setup: Setup) -> str:
    """Describe a secret: "word of 5 different letters"."""
    rules = setup.rules
    noun = rules.alphabet.noun
    size = counted(
        rules.length, noun if rules.repeats or rules.length == 1 else f"different {noun}"
    )
    kind = "word" if setup.mode is Mode.WORD else "code"
    return f"{kind} of {size}{' (repeats allowed)' if rules.repeats else ''}"


def what_to_type(setup: Setup) -> str:
    rules = setup.rules
    if setup.mode is Mode.WORD:
        return "Type any letters" if rules.any_word else "Type a word"
    example = (rules.alphabet.symbols * rules.length)[: rules.length]
    if setup.mode is Mode.COLOUR:
        return f"Type initials, such as {example}"
    return f"Type {rules.alphabet.describe()}, such as {example}"


def palette(setup: Setup) -> str:
    alphabet = setup.rules.alphabet
    pairs = zip(alphabet.symbols, alphabet.names, strict=True)
    return ", ".join(name if name[0] == symbol else f"{name} ({symbol})" for symbol, name in pairs)


def feedback_meaning(setup: Setup) -> str:
    noun = setup.rules.alphabet.noun
    if setup.rules.jots:
        return f"Each jot is a right {noun}, in any place."
    if setup.mode is Mode.COLOUR:
        return "Bull (red peg): right colour, right place. Cow (white peg): wrong place."
    return f"A bull is a right {noun} in the right place; a cow is one in another place."


def scoring(setup: Setup) -> list[str]:
    """Say what feedback means, and what the strict rule asks if it holds."""
    return [feedback_meaning(setup), STRICT] if setup.rules.strict else [feedback_meaning(setup)]


def reading(rules: Rules, turn: Turn) -> str:
    """Say what a row says, spelled out for somebody who has never played."""
    unit = "peg" if rules.alphabet.names else rules.alphabet.noun
    guess, (bulls, cows) = rules.alphabet.write(turn.guess), turn.feedback
    if not turn.feedback.jots:
        return f"No {unit} of {guess} is in the secret, so you can cross them all out."
    scoring = counted_in_words(bulls + cows, unit)
    are_in = f"{scoring} of {guess} {agree(bulls + cows, 'is', 'are')} in the secret"
    places = f": {in_words(bulls)} in the right place, and {in_words(cows)} elsewhere"
    if rules.jots:
        places = ""
    elif not (bulls and cows):
        places = ", in the right place" if bulls else ", but elsewhere"
    return sentences(are_in + places, "you are never told which, so compare your rows to find out")


def introduction(setup: Setup, *, match: bool) -> list[str]:
    typing = f"{what_to_type(setup)}, or {'' if match else ':hint, '}:help or :quit."
    if setup.mode is Mode.COLOUR:
        typing = f"Type initials of {palette(setup)}; or :help or :quit."
    return [goal(setup), *scoring(setup), typing]


def solving_introduction(setup: Setup) -> list[str]:
    turn = "GUESS N" if setup.rules.jots else "GUESS B C"
    colours = f" from {palette(setup)}" if setup.mode is Mode.COLOUR else ""
    return [
        f"Think of a {shape(setup)}{colours}.",
        f"Score each guess: type {how_to_score(setup.rules)}.",
        f"For a guess of your own, type {turn}. Also :undo, :help and :quit.",
    ]


def _where_secrets_come_from(briefing: Briefing) -> str:
    """Give no number for words, since the only count that players meet is the coach's."""
    if not briefing.secrets:
        return ""
    if briefing.setup.dictionary:
        return "jotto draws an everyday word."
    return f"jotto draws it from {briefing.secrets:,}."


def rules_text(briefing: Briefing) -> list[str]:
    """Return the rules in three paragraphs: the goal, a guess, and its score."""
    setup = briefing.setup
    rules = briefing.rules
    goal_text = f"{goal(setup)} {_where_secrets_come_from(briefing)}".rstrip()
    if setup.mode is Mode.COLOUR:
        goal_text += f" The colours are {palette(setup)}."

    checked = "must be in the dictionary and " if setup.dictionary and not rules.any_word else ""
    may = "may" if rules.guess_repeats else "may not"
    guess_text = f"{what_to_type(setup)}. A guess {checked}{may} repeat a {rules.alphabet.noun}."
    guess_text += " A refused guess costs no turn."
    if rules.strict:
        guess_text += f" {STRICT}"

    wins = "All bulls wins."
    if rules.jots:
        wins = "An anagram scores the full count, but only the secret itself wins."
    score_text = f"{feedback_meaning(setup)} You are told how many, never which. {wins}"
    return [goal_text, guess_text, score_text]


def how_to_play(briefing: Briefing) -> list[str]:
    """Return the rules and a worked example, as lines to print."""
    paragraphs = [line for text in rules_text(briefing) for line in (text, "")]
    return [*paragraphs, *_worked_example(briefing.rules, *briefing.examples)]


def _worked_example(rules: Rules, secret: str, *guesses: str) -> list[str]:
    lines = [f"If the secret were {rules.alphabet.write(secret)}:"]
    for guess in guesses:
        lines.append(
            f"  {rules.alphabet.write(guess)}  {rules.describe(rules.reply(secret, guess))}"
            + _why(rules, secret, guess)
        )
    return [*lines, "", *filter(None, (explain_repeats(rules, secret, each) for each in guesses))]


def _why(rules: Rules, secret: str, guess: str) -> str:
    if guess == secret:
        return ": solved"
    bulls = Counter(mine for mine, theirs in zip(guess, secret, strict=True) if mine == theirs)
    shared = Counter(guess) & Counter(secret)
    groups = {"shared": shared} if rules.jots else {"in place": bulls, "elsewhere": shared - bulls}
    parts = [
        f"{listed(map(rules.alphabet.name, symbols.elements()))} {where}"
        for where, symbols in groups.items()
        if symbols
    ]
    return f" ({'; '.join(parts)})" if parts else ""


def explain_repeats(rules: Rules, secret: str, guess: str) -> str | None:
    """Explain how repeated symbols scored, since the right score is often taken for a bug."""
    said = []
    write = rules.alphabet.write
    for symbol in surplus(secret, guess):
        played = guess.count(symbol)
        hidden = secret.count(symbol)
        name = rules.alphabet.name(symbol)
        said.append(
            f"{write(guess)} has {name} {times(played)} and {write(secret)} has it "
            f"{times(hidden)}, so it counts {times(min(played, hidden))}."
        )
    return " ".join(said) or None
