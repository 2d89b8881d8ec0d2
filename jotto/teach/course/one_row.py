"""Lessons in what a score means, and in what one row at a time says of symbols and places."""

import random
from collections.abc import Sequence
from functools import partial

from jotto.deduction.findings import Voice
from jotto.engine import Feedback, repeats_a_symbol, score
from jotto.english import (
    NUMBERS,
    ORDINALS,
    agree,
    amount,
    bulls_and_cows,
    counted_in_words,
    listed,
    name_rows,
    sentences,
)
from jotto.modes import Setup
from jotto.teach.course.exercises import (
    COLOURS,
    DIFFERENT_COLOURS,
    FOUR_DIGITS,
    THREE_DIGITS,
    WORDS,
    Exercise,
    Lesson,
    Scenario,
    ask,
    ask_count,
    ask_places,
    ask_symbols,
    could_be,
    mixed,
    need_not_be_in,
    need_not_be_out,
    no_bull_at,
    pick,
    read_score,
    redrawn,
    require,
    secrets,
    shuffled,
)


@redrawn(FOUR_DIGITS)
def _score_digits(rng: random.Random, setup: Setup) -> Exercise:
    digits = rng.sample(setup.rules.alphabet.symbols, 6)
    secret, guess = (mixed(rng, digits)[:4] for _ in range(2))
    require(all(score(secret, guess)))
    return _ask_score(Scenario(setup), secret, guess)


@redrawn(COLOURS)
def _score_repeats(rng: random.Random, setup: Setup) -> Exercise:
    colours = rng.sample(setup.rules.alphabet.symbols, 4)
    secret, guess = ("".join(rng.choices(colours, k=4)) for _ in range(2))
    require(repeats_a_symbol(guess) and len(set(guess)) > 1 and _unmatched(secret, guess))
    return _ask_score(Scenario(setup), secret, guess)


def _unmatched(secret: str, guess: str) -> list[str]:
    """Return the symbols that are in the secret, but not as often as they were guessed."""
    return [each for each in dict.fromkeys(guess) if 0 < secret.count(each) < guess.count(each)]


def _ask_score(board: Scenario, secret: str, guess: str) -> Exercise:
    say = board.say
    right = score(secret, guess)
    question = (
        f"The secret is {say.code(secret)}. The guess is {say.code(guess)}. "
        'What does it score? Type bulls then cows, such as "1 0".'
    )
    shares = [_share(say, secret, guess, symbol) for symbol in dict.fromkeys(guess)]
    bulls = counted_in_words(right.bulls, "bull")
    cows = counted_in_words(right.cows, "cow")
    reason = sentences(*shares, f"that makes {bulls} and {cows}")

    def fault(text: str) -> str:
        typed = read_score(board.rules, text)
        return "" if typed == right else _slip(say, secret, guess, typed)

    return ask(board, question, f"{right.bulls} {right.cows}", reason, fault)


def _share(say: Voice, secret: str, guess: str, symbol: str) -> str:
    """Say what one symbol adds to the score."""
    name = say.name(symbol)
    held = secret.count(symbol)
    guessed = guess.count(symbol)
    bulls = [place for place, each in enumerate(guess) if each == secret[place] == symbol]
    earned = bulls_and_cows(*Feedback(len(bulls), min(held, guessed) - len(bulls)))
    if not held:
        return f"{name} is not in the secret"
    if held > 1 or guessed > 1:
        counts = (
            f"the guess has {counted_in_words(guessed, name)} and the secret has {amount(held)}"
        )
        return f"{counts}, so {name} scores {earned}"
    if bulls:
        return f"{name} is {ORDINALS[bulls[0]]} in both: a bull"
    return f"{name} is in the secret, but in another place: a cow"


def _slip(say: Voice, secret: str, guess: str, typed: Feedback) -> str:
    """Return the mistake that most likely led to this score."""
    right = score(secret, guess)
    spare = _unmatched(secret, guess)
    if spare and typed.jots > right.jots:
        name = say.name(spare[0])
        held = counted_in_words(secret.count(spare[0]), name)
        return f"that is too many: the secret has only {held}, and each peg scores only once"
    if typed == right[::-1]:
        return "you have the two numbers the wrong way round: bulls come first"
    if typed == (right.bulls, right.jots):
        return "your bulls are right, but a bull does not count as a cow too"
    if typed.bulls == right.bulls:
        return f"your bulls are right, but that is too {_off(typed.cows, right.cows)} cows"
    matches = f"{amount(right.bulls)} {agree(right.bulls or 1, 'is', 'are')} in the right place"
    return f"that is too {_off(typed.bulls, right.bulls)} bulls: {matches}"


def _off(typed: int, right: int) -> str:
    return "many" if typed > right else "few"


BULLS_AND_COWS = Lesson(
    "bulls-and-cows",
    "Bulls and cows",
    "Work out the score of a guess.",
    (
        "You are trying to find a secret code. Each guess gets a score. A bull is a right digit "
        "in the right place. A cow is a right digit in the wrong place.",
        "Say the secret is 1234 and you guess 1562. The 1 is first in both, so it is a bull. "
        "The 2 is in the secret, but in another place, so it is a cow. 5 and 6 are not in the "
        "secret. The score is one bull and one cow.",
        "In a real game you see only the score, and not which digits earned it. "
        "This course shows you how to work that out.",
    ),
    _score_digits,
)

REPEATS = Lesson(
    "repeats",
    "The same colour twice",
    "Score a guess that repeats a colour.",
    (
        "A code can be made of coloured pegs, and a colour can come more than once. Each peg of "
        "the secret scores only once. Count the bulls first. Then look for cows among the pegs "
        "that are left.",
        "Say the secret is red blue green green, and you guess red red red blue. The first red "
        "is a bull. That uses up the secret's only red, so your other reds score nothing. Blue "
        "is a cow. The score is one bull and one cow.",
        "Repeated letters and digits are scored in just the same way.",
    ),
    _score_repeats,
)


WHICH_ARE_OUT = "Which digits must be out of the secret? Type them all."


@redrawn(THREE_DIGITS)
def _nothing_scored(rng: random.Random, setup: Setup) -> Exercise:
    """Draw an exercise in which two of three rows scored nothing."""
    digits = mixed(rng, setup.rules.alphabet.symbols)
    secret = digits[:3]
    others = digits[3:]
    misses = [mixed(rng, others)[:3] for _ in range(2)]
    hit = mixed(rng, secret[0] + others[:2])
    board = Scenario.played(setup, secret, shuffled(rng, [*misses, hit]))
    out = sorted(set("".join(misses)))
    require(len(out) > 3 and board.always_out == set(out))
    rows = name_rows(sorted(map(board.row_of, misses)))
    reason = f"{rows} scored nothing, so all their digits are out: {board.say.names(out)}"
    return ask_symbols(board, WHICH_ARE_OUT, out, reason, partial(need_not_be_out, board))


@redrawn(FOUR_DIGITS)
def _all_accounted_for(rng: random.Random, setup: Setup) -> Exercise:
    digits = mixed(rng, setup.rules.alphabet.symbols)
    secret = digits[:4]
    out = sorted(digits[4:])
    full = mixed(rng, secret)
    partial_hit = mixed(rng, digits[2:6])
    board = Scenario.played(setup, secret, shuffled(rng, [full, partial_hit]))
    found = f"{board.row(full)} scored {bulls_and_cows(*score(secret, full))}"
    reason = sentences(
        f"{found}, so it has all four digits of the secret",
        f"every other digit is out: {board.say.names(out)}",
    )

    def objection(digit: str) -> str:
        return f"{digit} is in, because every digit of row {board.row_of(full)} scored"

    return ask_symbols(board, WHICH_ARE_OUT, out, reason, objection)


@redrawn(WORDS)
def _strike_and_restate(rng: random.Random, setup: Setup) -> Exercise:
    """Draw an exercise in which an empty row crosses out the idle letters of another."""
    words = secrets(setup.rules)
    secret = rng.choice(words)
    hit = pick(rng, (word for word in words if len(set(word) & set(secret)) in (2, 3)))
    left = [letter for letter in hit if letter in secret]
    struck = [letter for letter in hit if letter not in secret]
    miss = pick(rng, (w for w in words if set(struck) <= set(w) and set(w).isdisjoint(secret)))
    board = Scenario.played(setup, secret, [miss, hit])
    say = board.say
    reason = sentences(
        f"{board.row(hit)} {say.tally(score(secret, hit))}",
        f"cross out {say.names(struck)}, which row 1 shows are out",
        f"only {NUMBERS[len(left)]} letters are left, so {say.that(left, 'in')}",
    )
    question = f"Which letters of {say.code(hit)} must be in the secret? Type them all."
    return ask_symbols(board, question, left, reason, partial(need_not_be_in, board), among=hit)


@redrawn(COLOURS)
def _counting_copies(rng: random.Random, setup: Setup) -> Exercise:
    """Draw an exercise in counting the pegs of one colour, given those of another.

    For example, RRRR scores one in all, so the secret has one red. RRBB scores two, of which red
    earned one, so the secret has one blue.
    """
    known, asked, *others = shuffled(rng, setup.rules.alphabet.symbols)
    known_in_secret = rng.randint(1, 2)
    asked_in_secret = rng.randint(0, 2)
    pegs = [known] * known_in_secret + [asked] * asked_in_secret + rng.choices(others, k=4)
    secret = mixed(rng, pegs[:4])
    asked_in_guess = rng.randint(2, 3)
    guess = known * (4 - asked_in_guess) + asked * asked_in_guess
    require(asked_in_secret < asked_in_guess)
    board = Scenario.played(setup, secret, [known * 4, guess])

    known_name = board.say.name(known)
    asked_name = board.say.name(asked)
    total = score(secret, guess).jots
    known_score = total - asked_in_secret
    limit = ""
    if known_score < known_in_secret:
        limit = f"it has only {counted_in_words(known_score, known_name)}, so "
    known_pegs = counted_in_words(known_in_secret, known_name)
    reason = sentences(
        f"row 1 shows that the secret has {known_pegs}",
        f"row 2 has a total of {amount(total)}",
        f"{limit}{known_name} earned {amount(known_score)}",
        f"that leaves {amount(asked_in_secret)} for {asked_name}, "
        f"so the secret has {counted_in_words(asked_in_secret, asked_name)}",
    )
    objections = {}
    for count in range(5):
        asked_pegs = counted_in_words(count, asked_name)
        if count + known_in_secret > 4:
            objections[count] = f"there is no room for {asked_pegs} beside {known_pegs}"
        else:
            would_score = amount(known_score + min(count, asked_in_guess))
            objections[count] = f"with {asked_pegs}, row 2 would score {would_score} in all"
    question = f"How many {asked_name} pegs does the secret have? Type a number."
    return ask_count(board, question, asked_in_secret, reason, objections)


NOTHING_SCORED = Lesson(
    "nothing-scored",
    "Nothing scored",
    "Cross out the digits of a row that scored nothing.",
    (
        'A digit is "in" if the secret has it, and "out" if not. A guess that scores nothing '
        "is good news, because every one of its digits is out.",
        "Say 123 scores no bulls and no cows. Then 1, 2 and 3 are all out.",
        "Be careful: if 456 scores no bulls but one cow, one of those digits is in. You do not "
        "know which, so you cannot cross out any of them yet.",
        "In these number games, the secret never has the same digit twice.",
    ),
    _nothing_scored,
)

ALL_ACCOUNTED_FOR = Lesson(
    "all-accounted-for",
    "All accounted for",
    "See when a row has every digit of the secret.",
    (
        "Add a row's bulls and cows together. That total is how many of its digits are in. "
        "If they are all in, the secret has no room for any other digit.",
        "Say 2580 scores one bull and three cows. That makes four, and the secret has only four "
        "digits. So they are 2, 5, 8 and 0, in some order.",
        "All the rest are out: 1, 3, 4, 6, 7 and 9. You did not even have to try them.",
    ),
    _all_accounted_for,
)

STRIKE_AND_RESTATE = Lesson(
    "strike-and-restate",
    "Cross out and look again",
    "Use letters that are out to find letters that are in.",
    (
        "The secret can be a word too. Here it has five different letters. When you learn that "
        "a letter is out, cross it out in every row. Then look at those rows again.",
        "Say CROWN scores nothing, so C, R, O, W and N are out. CRANE scores two cows, so two of "
        "its letters are in. Cross out C, R and N. Only A and E are left, so they must be the "
        "two that are in.",
    ),
    _strike_and_restate,
)

COUNTING_COPIES = Lesson(
    "counting-copies",
    "Counting copies",
    "Find how many pegs of one colour the secret has.",
    (
        "When colours can repeat, you need to know how many there are of each. A guess of one "
        "colour counts them. If red red red red scores one bull, the secret has exactly one red.",
        "Next you guess red blue blue blue. It scores one bull and two cows, which makes three. "
        "Red earned one of those, so blue earned the other two.",
        "You tried three blues and only two scored. So the secret has exactly two blues.",
    ),
    _counting_copies,
)


def _guess_with(
    rng: random.Random, codes: Sequence[str], secret: str, symbol: str, place: int, bulls: int = 0
) -> str:
    """Return a guess that has the symbol in this place, and scores so many bulls and something."""
    scores = {code: score(secret, code) for code in codes if code[place] == symbol}
    return pick(rng, (code for code, got in scores.items() if got.bulls == bulls and got.jots))


def _ordinals(places: Sequence[int]) -> str:
    return listed((ORDINALS[place] for place in places), "or")


@redrawn(DIFFERENT_COLOURS)
def _no_bulls(rng: random.Random, setup: Setup) -> Exercise:
    """Draw an exercise in which two rows with no bulls bar a colour from two places."""
    codes = secrets(setup.rules)
    secret = rng.choice(codes)
    colour = rng.choice(setup.rules.alphabet.symbols)
    tempting, *barred = rng.sample(range(4), 3)
    barred.sort()
    misses = [_guess_with(rng, codes, secret, colour, place) for place in barred]
    hit = _guess_with(rng, codes, secret, colour, tempting, bulls=1)
    board = Scenario.played(setup, secret, shuffled(rng, [*misses, hit]))
    require(len({code.index(colour) for code in board.candidates if colour in code}) == 2)
    name = board.say.name(colour)
    reason = sentences(
        f"{name_rows(sorted(map(board.row_of, misses)))} have no bulls",
        f"so {name} cannot go where they have it: {_ordinals(barred)}",
    )

    def objection(place: int) -> str:
        example = could_be(board, lambda code: code[place] == colour)
        return f"{name} could still go {ORDINALS[place]}: {example}"

    question = f"In which places can {name} not go? Type their numbers, from 1 to 4."
    return ask_places(board, question, barred, reason, objection)


@redrawn(THREE_DIGITS)
def _find_the_bull(rng: random.Random, setup: Setup) -> Exercise:
    """Draw an exercise in which two rows with no bulls show which digit of a third is its bull."""
    codes = secrets(setup.rules)
    secret = rng.choice(codes)
    hit = pick(rng, (code for code in codes if score(secret, code) == (1, 1)))
    (bull,) = (place for place in range(3) if hit[place] == secret[place])
    others = [place for place in range(3) if place != bull]
    misses = [_guess_with(rng, codes, secret, hit[place], place) for place in others]
    board = Scenario.played(setup, secret, [*shuffled(rng, misses), hit])
    # Two rows are needed, and neither may be a slight change of the last.
    require(all(score(hit, miss) in ((1, 0), (1, 1)) for miss in misses))
    reason = sentences(
        f"{board.row(hit)} has one bull",
        f"rows 1 and 2 have no bulls, and they have {board.say.names(hit[p] for p in others)} "
        "in the same places as row 3",
        f"so the bull is {hit[bull]}",
    )

    def objection(digit: str) -> str:
        return no_bull_at(board, digit, hit.index(digit))

    question = f"Which digit of {hit} is the bull? Type it."
    return ask_symbols(board, question, hit[bull], reason, objection, among=hit)


@redrawn(DIFFERENT_COLOURS)
def _last_place(rng: random.Random, setup: Setup) -> Exercise:
    codes = secrets(setup.rules)
    secret = rng.choice(codes)
    home = rng.randrange(4)
    colour = secret[home]
    barred = [place for place in range(4) if place != home]
    misses = [_guess_with(rng, codes, secret, colour, place) for place in barred]
    board = Scenario.played(setup, secret, shuffled(rng, misses))
    name = board.say.name(colour)
    reason = sentences(
        f"no row has a bull, so {name} cannot go {_ordinals(barred)}",
        f"only one place is left: {name} goes {ORDINALS[home]}",
    )
    question = f"{name.title()} is in the secret. In which place? Type a number from 1 to 4."
    return ask_places(board, question, [home], reason, lambda at: no_bull_at(board, colour, at))


@redrawn(FOUR_DIGITS)
def _last_symbol(rng: random.Random, setup: Setup) -> Exercise:
    """Draw an exercise in which every digit but one is barred from a place."""
    digits = mixed(rng, setup.rules.alphabet.symbols)
    secret = digits[:4]
    place = rng.randrange(4)
    answer = secret[place]
    ordinal = ORDINALS[place]
    first, *others = shuffled(rng, secret.replace(answer, ""))
    full = mixed(rng, secret)
    require(full[place] == first and not score(secret, full).bulls)
    codes = [mixed(rng, digits)[:4] for _ in range(80)]
    # Left out of the later rows, the answer cannot be found by the last place instead.
    codes = [code for code in codes if answer not in code]
    misses = [_guess_with(rng, codes, secret, digit, place) for digit in others]
    board = Scenario.played(setup, secret, [full, *misses])
    say = board.say
    reason = sentences(
        f"row 1 scored four cows, so the digits are {say.names(full)}",
        f"no row has a bull, so {say.names([first, *others])} cannot go {ordinal}",
        f"only {answer} is left for that place",
    )

    def objection(digit: str) -> str:
        if digit in secret:
            return no_bull_at(board, digit, place)
        return f"{digit} is out, because it is not in row 1"

    return ask_symbols(board, f"Which digit goes {ordinal}? Type it.", answer, reason, objection)


NO_BULLS = Lesson(
    "no-bulls",
    "No bulls",
    "Rule out places with a row that has no bulls.",
    (
        "If a row has no bulls, none of its pegs is in the right place. That is true however "
        "many cows it has.",
        "Say red blue green yellow scores two cows and no bulls. Then red cannot go first, blue "
        "cannot go second, green cannot go third and yellow cannot go fourth.",
        "A row with a bull is different: any of its pegs might be that bull. Places are counted "
        "from the left. Here the secret has four different colours, and a row may show each "
        "by its first letter: r for red, b for blue.",
    ),
    _no_bulls,
)

FIND_THE_BULL = Lesson(
    "find-the-bull",
    "Find the bull",
    "Work out which digit of a row is its bull.",
    (
        "You can cross out to find a bull too. A digit cannot be the bull if a row with no bulls "
        "has that digit in the same place.",
        "Say 123 has one bull. Is it 1, 2 or 3? 145 has no bulls, so 1 cannot go first. 627 has "
        "no bulls, so 2 cannot go second.",
        "Only 3 is left to be the bull. So 3 goes third.",
    ),
    _find_the_bull,
)

LAST_PLACE = Lesson(
    "last-place",
    "The last place",
    "Find the only place left for a colour.",
    (
        "A colour that is in has to go somewhere. Follow it down the rows, and cross off each "
        "place where it cannot go. If only one place is left, it goes there.",
        "Say you know that green is in. You have tried it first, second and fourth, and none of "
        "those rows had a bull. So green goes third, though you never tried it there.",
    ),
    _last_place,
)

LAST_SYMBOL = Lesson(
    "last-symbol",
    "The last digit",
    "Find the only digit left for a place.",
    (
        "Every place has to hold something. Look down one place, and cross off each digit that "
        "cannot go there. If only one digit is left, it goes there.",
        "Say 1234 scores four cows, so the digits are 1, 2, 3 and 4. Which goes first? Not 1, or "
        "that row would have a bull. 2567 and 3890 have no bulls either, so it is not 2 or 3.",
        "Only 4 is left. So 4 goes first.",
    ),
    _last_symbol,
)
