import random
import re
from dataclasses import replace

import pytest

from jotto.deduction import explainer
from jotto.deduction.explainer import explain, refute, unfold
from jotto.engine import Alphabet, Feedback, InputError, Pool, Rules, Spelling, Turn
from jotto.engine.steps import Fact, Technique
from tests.deduction.positions import (
    check,
    colours,
    english,
    facts_of,
    left,
    numbers,
    played,
    position,
    summary,
    within,
    words,
)

BOARDS = {
    "number": numbers(),
    "short number": numbers(3, "0123456"),
    "long number": numbers(5, "012345"),
    "number, jots": numbers(3, "012345", jots=True),
    "colour": colours(),
    "colour, no repeats": colours(repeats=False),
    "colour, jots": colours(4, 3, jots=True),
    "two colours": colours(6, 2),
    "one peg": colours(1),
    "blanks": Rules(Alphabet("rbg_", "colour", ("red", "blue", "green", "blank")), 4, repeats=True),
}
SMALL_WORDS = words(
    "ate eat tea sea set sat net ten tan not ton one toe son sin tin nit sit its tie oat",
    Alphabet("aeinost", "letter"),
    guesses=frozenset({"ant", "eon", "ion", "nae", "tee", "too"}),
)


@pytest.mark.slow
@pytest.mark.parametrize("board", BOARDS)
def test_the_steps_are_sound_and_reach_all_that_is_proved(board):
    rules = BOARDS[board]
    for seed in range(12 if board == "number" else 30):
        _, reached = played(rules, seed)
        explanation = explain(reached)
        check(reached, explanation.steps)
        assert explanation.complete
        assert not explanation.conflict
        derived = left(rules, facts=facts_of(explanation.steps))
        assert summary(rules, derived) == summary(rules, left(rules, reached.turns))


@pytest.mark.parametrize("board", sorted(BOARDS.keys() - {"number"}))
def test_a_conflict_is_shown_whenever_no_code_fits(board):
    rules = BOARDS[board]
    for seed in range(20):
        chance, (_, reached) = random.Random(seed), played(rules, seed)
        bulls = 0 if rules.jots else chance.randrange(rules.length)
        wrong = Turn(rules.draw(f"wrong {seed}"), Feedback(bulls, chance.randint(0, rules.length)))
        reached = replace(reached, turns=(*reached.turns, wrong))
        explanation = explain(reached)
        check(reached, explanation.steps)
        assert bool(explanation.conflict) == (not left(rules, reached.turns))
        assert explanation.conflict in (None, *explanation.steps[-1:])


@pytest.mark.parametrize("jots", [False, True])
def test_word_sense_comes_last_and_holds_of_every_legal_word(jots):
    rules, sensed = replace(SMALL_WORDS, jots=jots), 0
    for seed in range(40):
        _, reached = played(rules, seed, 3)
        steps = explain(reached).steps
        check(reached, steps)
        logic = explain(replace(reached, pool=Pool.CODES)).steps
        assert not any(step.dictionary for step in logic)
        assert steps[: len(logic)] == logic
        sensed += len(steps) > len(logic)
    assert sensed > 5


def test_every_fact_about_an_english_word_holds_of_the_secret():
    for seed in range(8):
        secret, reached = played(english(), seed, 6)
        assert all(fact.holds_of(secret) for fact in facts_of(explain(reached).steps))


def test_the_json_has_the_agreed_shape():
    steps = explain(position(numbers(), "5403=0,1 3196=0,1 4217=0,3 0123=0,2")).steps
    first = steps[0].as_json()
    assert list(first) == ["id", "technique", "rows", "uses", "text", "facts"]
    assert first["technique"] == "no-bulls"
    assert first["facts"][0] == {"symbol": "5", "place": 1, "is": False}
    assert Fact("6", most=0).as_json() == {"symbol": "6", "most": 0}
    assert Fact("4", least=1).as_json() == {"symbol": "4", "least": 1}
    with pytest.raises(InputError):
        Fact("4", least=1, most=1)


def test_a_supposition_is_short_and_its_steps_name_it():
    reached = position(numbers(), "7853=0,2 1685=0,2 9813=0,3 2420=0,0")
    step = next(step for step in unfold(reached) if step.suppose)
    shown = step.as_json()
    assert shown["technique"] == Technique.SUPPOSE
    assert step.id in shown["steps"][0]["uses"]
    assert shown["steps"][-1]["conflict"] is True
    assert len(step.steps) <= 4
    assert not any(inner.suppose for inner in step.steps)


def test_unfolding_gives_the_same_steps():
    _, reached = played(colours(), 3)
    assert tuple(unfold(reached)) == explain(reached).steps


def test_a_huge_board_stops_short_at_the_same_step_every_time(monkeypatch):
    monkeypatch.setattr(explainer, "FULL_WORK", 30_000)
    clues = "mwpgopwy=0,3 potogwcg=2,2 ttmtywmc=1,3 pbpcttpm=0,4 gmorwymc=1,4 rpmgymbo=3,1"
    reached = position(colours(8, 10), clues)
    assert not explain(reached).complete
    assert explain(reached) == explain(reached)


@pytest.mark.parametrize("board", ["short number", "colour", "colour, jots"])
def test_a_mark_is_refuted_exactly_when_the_rows_deny_it(board):
    rules = BOARDS[board]
    for seed in range(40):
        chance, (_, reached) = random.Random(seed), played(rules, seed)
        symbol, place = chance.choice(rules.alphabet.symbols), chance.randint(1, rules.length)
        bounds = [{"least": 1}, {"least": 2}, {"most": 0}, {"place": place}]
        for bound in [*bounds, {"place": place, "there": False}]:
            mark = Fact(symbol, **bound)
            steps = refute(reached, mark)
            assert bool(steps) == (not left(rules, reached.turns, [mark]))
            check(reached, steps)
            assert not steps or not left(rules, facts=[mark, *steps[-1].facts])


@pytest.mark.parametrize("board", ["colour", "colour, jots", "blanks", "two colours"])
def test_sentences_are_whole_and_count_in_words(board):
    for seed in range(40):
        for step in within(explain(played(BOARDS[board], seed)[1]).steps):
            assert re.fullmatch(r"([A-Z][^.]*[^. ]\.( |$))+", step.text)
            assert not re.search(
                r"(?<!ow )\b\d|  | ,|\bone (peg|bull|cow|place)s|least no\b", step.text
            )


def test_letters_have_their_own_capitals():
    turkish = Alphabet("ıiklß", "letter", spelling=Spelling(dotless_i=True))
    steps = explain(position(Rules(turkish, 2), "iı=0,0 ßk=0,1 kı=0,0")).steps
    assert steps[0].text == "Row 1 (İI) scored nothing. So İ and I are out."
    assert any(step.text.startswith("ß is in.") for step in steps)
