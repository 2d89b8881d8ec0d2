"""Links and hand-in codes: what goes in comes out, and nothing damaged is misread."""

import random
import textwrap
import zlib
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import jotto
from jotto import sealed
from jotto.engine import InputError, JottoError
from jotto.play.study.hand_in import NAME_BYTES, HandIn, Unreadable, codes_in, write_hand_in
from jotto.store.progress import Knowledge, Pupil, Schedule
from jotto.words import list_link
from jotto.words.changes import Filing
from jotto.words.dictionary import PlayableDictionary
from jotto.words.identity import Identity
from jotto.words.list_link import read_list, write_list
from jotto.words.pack import make_pack
from tests.homework.lists import ANIMALS

IDENTITY = Identity("0123456789ab", 1_900_000_000)
MADE = datetime(2030, 1, 15, 12, tzinfo=UTC)
PUPIL = Pupil("0123456789", "Ann")
FORTY = [f"word{number}" for number in range(40)]

# These two are in circulation, and must be read like this for ever.
LINK_1 = (
    "0Ela5Mov4CdJDRKUssabV1Zwu6jZxNBAjs61V7nYOnMvzOqwEza2U4aNaulApICurn24sCzU703C0LlXuvSq5Wa7WN"
    "x6ziOnKBnHClA4bx5cL4weyL78TdBm9Idon206TKdAB5zsge267MI8q0dJ9dM3raJjPYkv36axmyPutSIx4nd"
)
CODE_1 = "JOTTO100d0EjQi0wt9sdr1KeNfAFfFPlYJR6cb1RoyckBlyp"


def pack_of(rows):
    built = jotto.build_dictionary(rows).playable
    return make_pack(built, "list", None)._replace(identity=IDENTITY, title="Week <3>")


def entries_of(pack):
    return list(PlayableDictionary.in_memory(Filing("list"), pack.contents).entries())


def schedule(stability, days_ago=0, knowledge=Knowledge.KNOWN, difficulty=5.0):
    studied = MADE.date() - timedelta(days_ago)
    gap = min(365, max(1, round(stability)))
    return Schedule(knowledge, studied, studied + timedelta(gap), stability, difficulty)


def code_of(words, pupil=PUPIL):
    return write_hand_in(HandIn.of(IDENTITY.id, pupil, MADE, words))


def found_in(text):
    return [found for _, found in codes_in(text)]


@given(st.binary(max_size=200))
def test_sealed_bytes_are_letters_and_digits_and_come_back(data):
    text = sealed.seal(data)
    assert text.isalnum()
    assert sealed.unseal(text) == data


def test_a_link_and_a_code_of_version_1_still_open():
    pack = read_list(LINK_1)
    assert (pack.title, pack.identity) == ("Week <3>", IDENTITY)
    assert [entry[:3] for entry in entries_of(pack)] == [
        ("bär", "der Bär", "bear"),
        ("gutenmorgen", "guten Morgen", "good morning"),
    ]
    (code,) = found_in(CODE_1)
    assert (code.name, code.list_id, code.made) == ("Ann", IDENTITY.id, MADE)
    assert code.schedules_of(["bär", "hund"])["bär"].due == date(2030, 1, 24)


ENTRIES = st.text("abcdeéßñıIİ -'", min_size=2, max_size=12) | st.text(
    "абвгдёЙ", min_size=2, max_size=8
)


@pytest.mark.slow
@settings(max_examples=60)
@given(st.lists(st.tuples(ENTRIES, st.text(max_size=30)), min_size=1, max_size=12))
def test_a_link_holds_exactly_the_lists_entries(rows):
    try:
        pack = pack_of(rows)
    except InputError:
        assume(False)
    read = read_list(write_list(pack))
    assert entries_of(read) == entries_of(pack)
    assert read.contents.manifest.alphabet == pack.contents.manifest.alphabet
    assert write_list(read) == write_list(pack)


def test_forty_words_with_short_meanings_fit_a_message():
    english = [(x.text, x.meaning) for x in jotto.open_dictionary("en").entries()]
    rows = random.Random(1).sample([row for row in english if 0 < len(row[1]) <= 30], 40)
    assert len(f"https://example.org/games/jotto/#list/{write_list(pack_of(rows))}") <= 2000


def test_a_link_that_is_cut_or_altered_anywhere_is_refused():
    data = write_list(pack_of(ANIMALS))
    for place in range(len(data)):
        other = "a" if data[place] != "a" else "b"
        for damaged in data[:place], data[:place] + other + data[place + 1 :]:
            with pytest.raises(InputError, match=r"cut short or altered.*Copy all of it again"):
                read_list(damaged)


def test_a_link_may_be_wrapped_and_have_punctuation_after_it():
    data = write_list(pack_of(ANIMALS))
    assert len(entries_of(read_list(textwrap.fill(data, 60) + ")."))) == len(ANIMALS)


def sealed_link(text, version=1):
    head = list_link.HEAD.pack(version, bytes(6), 0)
    return sealed.seal(head + zlib.compress(text, 9, list_link.RAW_DEFLATE))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: sealed_link(bytes(20_000_000)), "more than 500 KB"),
        (lambda: sealed_link(b"[]" + b"\ne\tab" * 2001), "over 2,000 entries"),
        (lambda: "a" * 300_000, "over the limit"),
        (lambda: sealed_link(b"", version=2), "newer jotto"),
    ],
)
def test_a_link_past_a_limit_or_from_a_later_release_is_refused(make, cause):
    with pytest.raises(JottoError, match=cause):
        read_list(make())


def test_a_link_may_be_exactly_as_long_as_the_limit(monkeypatch):
    pack = pack_of(ANIMALS)
    data = write_list(pack)
    monkeypatch.setattr(list_link, "MOST_CHARACTERS", len(data))
    assert entries_of(read_list(write_list(pack))) == entries_of(pack)
    monkeypatch.setattr(list_link, "MOST_CHARACTERS", len(data) - 1)
    with pytest.raises(InputError, match="Hand out a pack"):
        write_list(pack)


def test_a_code_with_the_narrowest_keys_is_read():
    (found,) = found_in(code_of({}))
    assert isinstance(found, HandIn)


def test_a_name_of_the_greatest_length_is_read_back():
    name = "é" * (NAME_BYTES // 2)
    (found,) = found_in(code_of({}, PUPIL.replace(name=name)))
    assert found.name == name


def test_a_link_may_have_exactly_as_many_entries_as_the_limit(monkeypatch):
    pack = pack_of(ANIMALS)
    monkeypatch.setattr(list_link, "MOST_ENTRIES", len(entries_of(pack)))
    assert entries_of(read_list(write_list(pack))) == entries_of(pack)


def mutated(data, dice):
    data = bytearray(data)
    for _ in range(dice.randint(1, 4)):
        place = dice.randrange(len(data))
        data[place : place + dice.randint(0, 3)] = dice.choice(
            [dice.randbytes(1), b"\t", b"\n", b"#", b""]
        )
    return bytes(data)


def test_a_sealed_link_with_anything_in_it_is_read_or_refused_cleanly():
    inside = sealed.unseal(write_list(pack_of(ANIMALS)))[list_link.HEAD.size :]
    text, dice, read = zlib.decompress(inside, list_link.RAW_DEFLATE), random.Random(1), 0
    for _ in range(600):
        with suppress(InputError):
            entries = entries_of(read_list(sealed_link(mutated(text, dice))))
            assert all((entry.text + entry.meaning).isprintable() for entry in entries)
            read += 1
    assert 0 < read < 600


SCHEDULES = st.builds(
    schedule,
    st.floats(0.01, 2000).filter(lambda stability: stability % 1 != 0.5),
    st.integers(-1, 500),
    st.sampled_from(Knowledge),
    st.floats(1, 10),
)
NAMES = st.text(st.characters(categories=["L", "N"]), min_size=1, max_size=12)


@given(st.dictionaries(st.sampled_from(FORTY), SCHEDULES), NAMES)
def test_a_code_holds_the_name_and_each_words_knowledge_and_dates(words, name):
    (code,) = found_in(code_of(dict.fromkeys(FORTY) | words, PUPIL.replace(name=name)))
    read = code.schedules_of(FORTY)
    assert (code.name, code.pupil_id, read.keys()) == (name, PUPIL.id, words.keys())
    for word, was in words.items():
        assert read[word].replace(stability=was.stability, difficulty=was.difficulty) == was
        assert read[word].stability == pytest.approx(min(was.stability, 365), abs=0.5)
        assert read[word].difficulty == pytest.approx(was.difficulty, abs=0.31)
    assert found_in(write_hand_in(code)) == [code]


def test_a_code_for_forty_words_has_400_characters_at_most():
    pupil = PUPIL.replace(name="語" * 20)
    assert len(code_of(dict.fromkeys(FORTY, schedule(9)), pupil)) <= 400


@pytest.mark.parametrize(
    "sent",
    [
        lambda code: f"Hi miss,{code}thanks",
        lambda code: textwrap.fill(code, 72, initial_indent="> ", subsequent_indent="> "),
        lambda code: "=\r\n".join(textwrap.wrap(code, 75)),
        lambda code: f'"Ann","{code}",3',
    ],
)
def test_a_code_is_found_however_it_was_sent(sent):
    code = code_of(dict.fromkeys(FORTY, schedule(9)))
    assert found_in(sent(code)) == found_in(code)


def test_a_code_that_is_cut_or_altered_anywhere_is_not_read():
    code = code_of(dict.fromkeys(FORTY[:5], schedule(9)))
    for place in range(len("JOTTO1"), len(code)):
        other = "a" if code[place] != "a" else "b"
        for damaged in code[:place], code[:place] + other + code[place + 1 :]:
            broken, whole = found_in(f"{damaged} and {code}")
            assert isinstance(broken, Unreadable)
            assert isinstance(whole, HandIn)


def test_a_sealed_code_with_anything_in_it_is_read_or_refused_cleanly():
    inside = sealed.unseal(code_of(dict.fromkeys(FORTY[:5], schedule(9)))[9:])
    dice, kinds = random.Random(1), set()
    for _ in range(1000):
        text = sealed.seal(mutated(inside, dice))
        (found,) = found_in(f"JOTTO1{sealed.write_number(len(text), 3)}{text}")
        assert found.name.isprintable()
        kinds.add(type(found))
    assert kinds == {HandIn, Unreadable}
