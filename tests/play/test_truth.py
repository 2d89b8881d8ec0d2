"""Nothing that jotto says is false of the secret, and nothing gives it away.

Both are held over every origin of a game, on a small dictionary whose listed secrets are few of
its words, with one word that only the sender of a challenge has. The one exception is the nudge,
which tells of the secret when it is asked to, and has tests of its own.
"""

import pickle
import random
from dataclasses import replace
from datetime import date
from itertools import permutations

import pytest

from jotto.engine import Match
from jotto.modes import Mode, Options
from jotto.play.challenge import write_challenge
from jotto.play.game import GameActivity
from jotto.words import editing, folder, registry
from jotto.words.building.build import BuildPlan, build
from tests.helpers import as_json, change, events, lines, lobby, only, play, send, setup

CODES = list(map("".join, permutations("abcdefg", 4)))
WORDS = random.Random(1).sample(CODES, 160)
LISTED, ADDED, BANNED, FOREIGN = WORDS[:40], WORDS[150:155], WORDS[:6], WORDS[155:]
ORIGINS = ["drawn", "daily", "study", "chosen", "any word", "challenge", "match", "solve"]
ASKED = [":hint", ":hint", ":hint", ":why", ":why", ":why", ":assist on", ":board"]


@pytest.fixture
def dictionary(tmp_path, home):
    (tmp_path / "secrets.txt").write_text(lines(*LISTED))
    (tmp_path / "more.txt").write_text(lines(*WORDS[40:150]))
    contents, _ = build(BuildPlan([tmp_path / "secrets.txt"], lexicon=tmp_path / "more.txt"))
    folder.write(registry.place_for("tiny", home), contents, force=True)
    opened = registry.open_dictionary("tiny", home)
    change(editing.add, opened, ADDED, secret=False)
    return opened


def begin(origin, chance, dictionary):
    """A session that waits for a guess, its secret, and all that could have been chosen."""
    change(editing.reset, dictionary, WORDS)
    change(editing.add, dictionary, ADDED, secret=False)
    unsaved, rules, legal = lobby(save=False), setup("word", dictionary="tiny"), WORDS[:155]
    pool = {"any word": CODES, "challenge": WORDS, "chosen": legal, "solve": legal}.get(
        origin, LISTED
    )
    secret = chance.choice([chance.choice(pool), chance.choice(pool[:6]), chance.choice(pool[-9:])])
    loose = setup("word", dictionary="tiny", any_word=True)
    session = {
        "drawn": lambda: unsaved.play(rules),
        "daily": lambda: unsaved.daily(Mode.WORD, Options(dictionary="tiny"), date(2026, 1, 1)),
        "study": lambda: unsaved.study(Options(dictionary="tiny", any_word=False)),
        "chosen": lambda: unsaved.play(rules, secret=secret),
        "any word": lambda: unsaved.play(loose, secret=secret),
        "challenge": lambda: unsaved.challenge(write_challenge(sender(rules, secret), secret)),
        "match": lambda: unsaved.match(rules, Match(("computer", "Bo"))),
        "solve": lambda: unsaved.solve(rules, []),
    }[origin]()
    change(editing.ban, dictionary, BANNED)
    play(session)
    if origin != "solve":
        session.activity = with_secret(session.activity, secret)
    return session, secret, pool


def sender(rules, secret):
    words = replace(rules.rules.vocabulary, guesses=rules.rules.vocabulary.guesses | {secret})
    return replace(rules, rules=replace(rules.rules, vocabulary=words))


def with_secret(activity, secret):
    if hasattr(activity, "sitting"):
        return replace(activity, game=with_secret(activity.game, secret))
    record = activity.record
    if isinstance(activity, GameActivity):
        return replace(activity, record=replace(record, secret=secret))
    return replace(
        activity, record=replace(record, games=(replace(record.games[0], secret=secret),))
    )


def row(origin, rules, secret, guess):
    return "{} {} {}".format(guess, *rules.reply(secret, guess)) if origin == "solve" else guess


@pytest.mark.slow
@pytest.mark.parametrize("origin", ORIGINS)
def test_nothing_said_is_false_of_the_secret(origin, dictionary):
    chance, claims = random.Random(origin), 0
    for _ in range(8):
        session, secret, _ = begin(origin, chance, dictionary)
        rules, typed = session.activity.setup.rules, set()
        for guess in chance.sample([word for word in WORDS[6:155] if word != secret], 4):
            typed.add(guess)
            asked = [] if origin == "solve" else [*ASKED, f":try {secret}"]
            for event in send(session, row(origin, rules, secret, guess), *asked):
                claims += check(event, secret, typed)
    assert claims > 30


def check(event, secret, typed):
    """Hold an event to the secret, and give the number of claims in it."""
    said, named = event.get("message", ""), event.get("candidates", [])
    assert event["event"] not in ("conflict", "refused")
    assert "cannot be the secret: it contradicts" not in said
    assert not {event.get("guess"), *named} & {*BANNED} - typed
    for symbol, mark in event.get("proven", {}).items():
        assert (symbol in secret) == (mark == "in")
    if event.get("guess") == secret and "possible" in event:
        assert event["possible"]
    if "remaining" in event and not event.get("incomplete"):
        assert event["remaining"] > 0
        assert len(named) < event["remaining"] or secret in named
    for fact in (fact for step in event.get("steps", []) for fact in step["facts"]):
        assert holds(fact, secret), event
    return len(event.get("proven", ())) + ("remaining" in event)


def holds(fact, secret):
    if "place" in fact:
        return (secret[fact["place"] - 1] == fact["symbol"]) == fact["is"]
    return fact.get("least", 0) <= secret.count(fact["symbol"]) <= fact.get("most", len(secret))


@pytest.mark.slow
@pytest.mark.parametrize("origin", [each for each in ORIGINS if each != "solve"])
def test_nothing_said_differs_between_secrets_that_fit_the_same_rows(origin, dictionary):
    """`solve` is left out, since it is never given a secret."""
    chance, compared = random.Random(origin), 0
    for _ in range(8):
        session, secret, pool = begin(origin, chance, dictionary)
        rules, guess = session.activity.setup.rules, chance.choice(WORDS[40:150])
        twins = [
            w for w in pool if rules.reply(w, guess) == rules.reply(secret, guess) and w != secret
        ]
        if not twins:
            continue
        twin = max(twins, key=FOREIGN.__contains__)
        slips = [word[:3] + last for word in (secret, twin) for last in "xyz"]
        typed = [
            guess,
            *ASKED,
            f":try {secret}",
            f":try {twin}",
            *slips[: 6 * (origin != "any word")],
        ]
        start = session.activity
        first = as_json(session, session.open()) + send(session, *typed)
        session.activity = with_secret(start, twin)
        if origin == "challenge":  # The whole game is made from the other code.
            change(editing.reset, dictionary, BANNED)
            session = lobby(save=False).challenge(write_challenge(sender(start.setup, twin), twin))
            change(editing.ban, dictionary, BANNED)
        second = as_json(session, session.open()) + send(session, *typed)
        assert [event | {"id": ""} for event in first] == [event | {"id": ""} for event in second]
        compared += 1
    assert compared > 3


def challenge(secret, **options):
    return lobby().challenge(write_challenge(sender(setup("word", **options), secret), secret))


def test_solve_does_not_take_a_persons_word_for_a_listed_one(jotto):
    said = jotto("solve", "word", "stare=0,3", "maker=1,0", "handy=1,0").stdout
    assert ("in the dictionary still fit" in said, "must be" in said) == (True, False)


def test_solve_never_prints_a_blocked_word(jotto):
    turns = ["stare=2,0", "spiel=0,1", "chafe=2,0", "quake=1,0", "claro=1,1"]
    blocked = setup("word").rules.vocabulary.blocked
    for options in [], ["--json"]:
        said = jotto("solve", "word", *turns, *options).stdout
        assert not [word for word in blocked if word in said]


def test_the_computer_refuses_a_secret_that_it_could_not_name():
    told = play(lobby().match(setup("word"), Match(("Ann", "computer"))), "whore")
    assert told[-1]["message"] == "The computer never plays that word."


def test_a_friends_added_word_is_never_suggested():
    told = play(challenge("zelda"), "zelsa", "zelda")
    assert "zelda" not in str(only("refused", told))
    assert told[-1]["outcome"] == "solved"
    assert lobby().debrief(challenge("zelda")).reviews == []


def test_a_challenge_without_its_dictionary_has_hints_from_logic(tmp_path):
    (tmp_path / "mine.txt").write_text("planet\nmonkey\n")
    told = play(
        challenge("planet", dictionary=str(tmp_path / "mine.txt")),
        "bricks",
        "brickt",
        *[":hint"] * 2,
    )
    count, fact = only("hint", told)
    assert (count["remaining"], "mine.txt is not here" in count["message"]) == (None, True)
    assert fact["rows"] == [2]


def test_a_banned_daily_word_is_still_counted_but_not_named(jotto):
    jotto("dict", "ban", "layer")
    typed = lines("relay", "early", "later", *[":hint"] * 3)
    hints = only("hint", events(jotto("daily", "--date", "2026-10-01", "--json", input=typed)))
    assert (hints[0]["remaining"], "widened" in hints[0], "guess" in hints[2]) == (1, False, False)


def test_events_are_small_and_personal_ones_reach_only_their_player():
    session = lobby().match(setup("word"), Match(("Ann", "Bo")))
    assert len(pickle.dumps(session.open())) < 3000
    refused = session.send("float", "Bo")
    assert (refused.events[0].reason, refused.seen_by("Ann").events) == ("turn", [])
    session.send("float", "Ann")
    assert session.send(":giveup", "Ann").events[0].reason == "turn"
    assert not session.send(":mark out xyz", "Bo").seen_by("Ann").events
    scored = session.send("crane", "Bo")
    assert scored.seen_by("Ann").events == scored.seen_by("Bo").events != []
