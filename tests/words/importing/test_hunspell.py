"""Expanding Hunspell dictionaries. JOTTO_FUZZ sets the number of damaged ones."""

import itertools
import os
import random
import shutil
import subprocess

import pytest

from jotto.engine import InputError
from jotto.words.importing.hunspell import expansion
from jotto.words.importing.hunspell.affixes import encoding_set_in, read_affix_file
from jotto.words.importing.hunspell.expansion import Family, expand_entries
from jotto.words.importing.source import encoding_named
from tests.words.importing.test_fuzz import INPUTS, mutated

MARKS = "SET UTF-8; FORBIDDENWORD !; NEEDAFFIX n; ONLYINCOMPOUND c; NOSUGGEST ?; CIRCUMFIX x; "
PLURAL = "SFX S Y 1; SFX S 0 s .; "
UN = "PFX U Y 1; PFX U 0 un .; "

# The .aff lines, the .dic lines and their words.
CASES = {
    "strips and conditions": (
        "SFX S Y 3; SFX S y ies [^aeiou]y; SFX S 0 s [aeiou]y; SFX S 0 es .x",
        "pony/S; day/S; ox/S; x/S",
        "pony ponies day days ox oxes x",
    ),
    "prefix conditions": (
        "PFX I Y 2; PFX I 0 im [mp]; PFX I e ine ex",
        "pure/I; exact/I; even/I",
        "pure impure exact inexact even",
    ),
    "cross product": (PLURAL + UN, "tie/SU", "tie ties untie unties"),
    "no cross product": (PLURAL + "PFX U N 1; PFX U 0 un .", "tie/SU", "tie ties untie"),
    "continuation": (
        PLURAL + UN + "SFX A Y 1; SFX A 0 able/SU .",
        "eat/A",
        "eat eatable eatables uneatable uneatables",
    ),
    "no third suffix": ("SFX A Y 1; SFX A 0 o/A .", "g/A", "g go goo"),
    "a prefix allows a suffix": (PLURAL + "PFX U Y 1; PFX U 0 un/S .", "do/U", "do undo undos"),
    "two prefixes": (
        "COMPLEXPREFIXES; " + PLURAL + UN + "PFX R Y 1; PFX R 0 re/U do",
        "do/RS; go/R",
        "do dos redo redos unredo unredos go",
    ),
    "circumfix": (
        "PFX L Y 1; PFX L 0 leg/x .; SFX B Y 2; SFX B 0 obb .; SFX B 0 obb/Lx .",
        "nagy/B",
        "nagy nagyobb legnagyobb",
    ),
    "a stem needs an affix": (PLURAL, "trouser/nS", "trousers"),
    "an affix needs another": (PLURAL + "SFX A Y 1; SFX A 0 ing/nS .", "do/A", "do doings"),
    "compounds only": (PLURAL + "SFX F Y 1; SFX F 0 o/c .", "thir/cS; gas/F", "gas"),
    "a forbidden form": (PLURAL, "sheep/S; sheeps/!", "sheep"),
    "the forms of a forbidden stem": (
        PLURAL + "SFX E Y 1; SFX E 0 es .",
        "bu/E; bue/!S; ca/!E; cae/S",
        "bu cae caes",
    ),
    "a stem overrules a forbidden form": (PLURAL, "new/!S; news", "news"),
    "the first homonym decides": (PLURAL, "ab/!; ab/S; cd; cd/!", "abs cd"),
    "a homonym stands alone": ("", "ab/n; ab; cd/c; cd", "ab cd"),
    "full strip": ("FULLSTRIP; SFX P Y 1; SFX P go went go", "go/P", "go went"),
    "a stem stripped bare": (
        "FULLSTRIP; " + PLURAL + "SFX P Y 1; SFX P go 0/S go",
        "go/P",
        "go s",
    ),
    "no full strip": ("SFX P Y 1; SFX P go went go", "go/P; ago/P", "go ago awent"),
    "ignored letters": ("IGNORE -; SFX S Y 1; SFX S 0 -s .", "c-at/S", "cat cats"),
    "a ligature": (
        "ICONV 1; ICONV ij ĳ; OCONV 1; OCONV ĳ ij; " + PLURAL,
        "bĳ/S; rĳ/S; rĳs/!",
        "bij bijs rij",
    ),
    "long flags": ("FLAG long; SFX Aa Y 1; SFX Aa 0 s .", "ab/BbAa; cd/aAab", "ab abs cd"),
    "numbers": ("FLAG num; SFX 12 Y 1; SFX 12 0 s .", "ab/7,12; cd/1,2", "ab abs cd"),
    "wide flags": ("FLAG UTF-8; SFX é Y 1; SFX é 0 s .", "ab/é; cd/è", "ab abs cd"),
    "flags are bytes": ("SFX é Y 1; SFX é 0 s .", "ab/é; cd/è", "ab abs cd cds"),
    "stray bytes": ("SFX \udcff Y 1; SFX \udcff 0 ő .", "ab/\udcff; cd/\udcfe", "ab abő cd"),
    "aliases": (
        "AF 2; AF A # 1; AF S; AM 1; AM po:noun; " + PLURAL + "SFX A Y 1; SFX A 0 er/2 . 1",
        "eat/1\t1; cat/2",
        "eat eater eaters cat cats",
    ),
    "morphology": (PLURAL, "ab/S po:noun; cd st:Sx; ef\tS", "ab abs cd ef"),
    "a later suffix strips a hyphen": (
        "SFX A Y 1; SFX A 0 o-/B .; SFX B Y 1; SFX B - n -",
        "t/A",
        "t ton",
    ),
}


def expand(aff, dic, longest=20):
    return list(expand_entries(dic.split("; "), aff.split("; "), longest))


def words(aff, dic, longest=20):
    found = expand(aff, dic, longest)
    stems = {family.stem for family in found if family.is_word}
    return stems.union(*(family.forms for family in found))


def as_file(lines):
    return (lines.replace("; ", "\n") + "\n").encode(errors="surrogateescape")


@pytest.mark.parametrize("case", CASES)
def test_the_words_of_a_dictionary(case):
    aff, dic, expected = CASES[case]
    assert words(MARKS + aff, dic) == set(expected.split())


def test_every_entry_gives_one_family_that_says_what_became_of_it():
    aff = MARKS + PLURAL + "SFX Z Y 1; SFX Z 0 0 ."
    dic = (
        "\ufeff9 # entries\r\n; \tA licence; # A note; / Another; \n; Oslo/S\r\n; darn/?S; "
        "wierd/!S; wierd; thir/c; pant/nS; cran/n; elephant/nZ; and\\/or; 7"
    )
    assert expand(aff, dic, longest=5) == [
        Family("Oslo", True, ("Oslos",), False, ""),
        Family("darn", True, ("darns",), True, ""),
        Family("wierd", False, (), False, "forbidden"),
        Family("wierd", False, (), False, "forbidden"),
        Family("thir", False, (), False, "only part of compounds"),
        Family("pant", False, ("pants",), False, ""),
        Family("cran", False, (), False, "only a stem for affixes"),
        Family("elephant", True, (), False, ""),
        Family("and/or", True, (), False, ""),
        Family("7", True, (), False, ""),
    ]


def test_without_an_affix_file_flags_are_dropped():
    assert [family.stem for family in expand_entries(["2", "cat/S!", "dog"], [], 5)] == [
        "cat",
        "dog",
    ]


@pytest.mark.parametrize(
    ("aff", "dic", "expected"),
    [
        ("PSEUDOROOT n; " + PLURAL, "pant/nS", "pants"),
        ("FORBIDDENWORD Fw; FLAG long", "ab/Fw; cd/wF", "cd"),
        ("SET ISO8859-1; SFX é Y 1; SFX é 0 s .", "ab/é; cd/è", "ab abs cd"),
        ("SFX S Y 1; SFX S 0 s; SFX S 0 t; SFX T Y 9; SFX T 0 u; SFX V Y 0", "a/ST", "a as at au"),
        ("SFX S Y 2; SFX S 0 's; SFX S 0 ें", "घर/S", "घर घरें"),
    ],
)
def test_old_and_untidy_files_are_read(aff, dic, expected):
    assert words(aff, dic) == set(expected.split())


@pytest.mark.parametrize(("conversion", "forms"), [("ĳ ij", ()), ("ĳs y", ("bry",))])
def test_length_is_that_of_the_written_word(conversion, forms):
    aff = f"{PLURAL}OCONV 1; OCONV {conversion}"
    assert expand(aff, "brĳ/S", longest=3 if forms else 4)[0].forms == forms


@pytest.mark.parametrize(
    ("start", "name"),
    [
        (b"\xef\xbb\xbfSET UTF-8\r\n", "UTF-8"),
        (b"# \xff SET KOI8-R\rSET\tmicrosoft-cp1251 # old", "microsoft-cp1251"),
        (b"TRY abc\n", None),
    ],
)
def test_the_encoding_is_the_one_that_set_declares(start, name):
    assert encoding_set_in(start) == name


@pytest.mark.parametrize(
    ("aff", "message"),
    [
        ("SFX S Y 1; SFX S 0", "line 2 of its .aff file is an affix with a part missing"),
        ("SFX S 0 s .", "line 1 .* not under the heading"),
        ("SFX S Y 1; SFX S 0 s [ab", "line 2 .* never closed"),
        (f"SFX S Y 1; SFX S 0 {'s' * 200}", "line 2 .* over 100 characters"),
        ("OCONV 1; OCONV a " + "b" * 50, "line 2 .* over 10 characters"),
        ("FLAG num; AF 1; AF " + ",".join(map(str, range(6000))), "over 5,000 flags"),
    ],
)
def test_a_malformed_line_is_refused(aff, message):
    with pytest.raises(InputError, match=message):
        expand(aff, "cat/S")


@pytest.mark.parametrize(
    ("limit", "flags"),
    [("MAX_FORMS", "A"), ("MAX_HELD", "A"), ("MAX_HELD", "A!"), ("MAX_STEPS", "A")],
)
def test_an_explosion_is_refused_and_shorter_words_avoid_it(monkeypatch, limit, flags):
    monkeypatch.setattr(expansion, limit, 5000)
    pairs = map("".join, itertools.product("abcdefghij", repeat=2))
    aff = MARKS + "SFX A Y 100; " + "; ".join(f"SFX A 0 {pair}/A" for pair in pairs)
    with pytest.raises(InputError, match="shorter words with --lengths"):
        expand(aff, f"cat/{flags}", longest=7)
    assert expand(aff, f"cat/{flags}", longest=6)


def test_damaged_files_give_families_or_a_clear_error():
    chance = random.Random(1)
    for _ in range(INPUTS):
        aff, dic, _ = chance.choice(list(CASES.values()))
        damaged = mutated(as_file(dic), chance), mutated(as_file(MARKS + aff), chance)
        encoding_set_in(damaged[1])
        lines = (file.decode(errors="surrogateescape").split("\n") for file in damaged)
        try:
            found = list(expand_entries(*lines, 8))
        except InputError:
            continue
        assert all(bool(family.flaw) != bool(family.is_word or family.forms) for family in found)


def random_dictionary(chance):
    """Two letters and few flags, so that the entries get in each other's way."""

    def text(*lengths):
        return "".join(chance.choices("ab", k=chance.choice(lengths)))

    def flags(classes, share, marks):
        chosen = [flag for flag in classes if chance.random() < share]
        return "".join(chosen + [mark for mark in marks if chance.random() < 0.15]) or "z"

    option = chance.choice(["FULLSTRIP", "", "", "COMPLEXPREFIXES"])
    aff = [MARKS + option]
    not_a = "b" if option == "FULLSTRIP" else "[^a]"  # To Hunspell, an empty word starts with [^a].
    # If prefixes and suffixes allow each other, Hunspell puts the pair on every stem.
    joined = chance.choice([{"PFX": "PQ", "SFX": "PQST"}, {"PFX": "PQST", "SFX": "ST"}])
    for kind, flag in [("PFX", "P"), ("PFX", "Q"), ("SFX", "S"), ("SFX", "T")]:
        aff.append(f"{kind} {flag} {chance.choice('YYYN')} 3")
        for _ in range(3):
            strip, append = text(0, 0, 1, 2) or 0, text(0, 1, 1, 2, 2) or 0
            condition = chance.choice([".", ".", ".", "a", not_a, "[ab]b"])
            continuation = flags(joined[kind], 0.3, "ncx")
            aff.append(f"{kind} {flag} {strip} {append}/{continuation} {condition}")
    dic = [f"{text(2, 3, 3, 4)}/{flags('PQST', 0.5, '!!nc')}" for _ in range(8)]
    return "; ".join(aff), "; ".join(dic)


def test_a_bound_on_length_loses_no_shorter_word():
    for seed in range(50):
        aff, dic = random_dictionary(random.Random(seed))
        for whole, bounded in zip(expand(aff, dic), expand(aff, dic, longest=3), strict=True):
            assert set(bounded.forms) == {form for form in whole.forms if len(form) <= 3}


@pytest.fixture
def accepted(tmp_path):
    """Those of the candidates that the hunspell program accepts."""
    if not shutil.which("hunspell"):
        pytest.skip("hunspell is not installed")

    def ask(aff, dic, candidates):
        (tmp_path / "own.aff").write_bytes(as_file(aff))
        (tmp_path / "own.dic").write_bytes(as_file(f"9; {dic}"))
        answer = subprocess.run(
            ["hunspell", "-i", "utf-8", "-d", tmp_path / "own", "-G"],
            input="\n".join(candidates) + "\n",
            env=os.environ | {"LC_ALL": "C.UTF-8", "HOME": str(tmp_path)},
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
        return set(answer.stdout.split())

    return ask


def test_hunspell_agrees_with_the_cases(accepted):
    stems = {family.stem for _, dic, _ in CASES.values() for family in expand("", dic)}
    stems.update(word for *_, expected in CASES.values() for word in expected.split())
    parts = itertools.product(["", "un"], filter(str.isalpha, stems), ["", "s", "o", "ing"])
    candidates = [word for word in map("".join, parts) if "ĳ" not in word]
    for aff, dic, expected in CASES.values():
        assert accepted(MARKS + aff, dic, candidates) == set(expected.split())


def with_a_prefix_alone(aff, dic):
    """The words that a stem makes with only the first half of a circumfix."""
    file = read_affix_file(aff.split("; "))
    stems = [file.orthography.kept(line.partition("/")[0]) for line in dic.split("; ")]
    halves = [prefix for prefix in file.prefixes if prefix.circumfix]
    return {file.orthography.written(p.append + s[len(p.strip) :]) for p in halves for s in stems}


def test_half_a_circumfix_a_warned_word_and_a_thai_encoding():
    assert words(MARKS + "PFX L Y 1; PFX L 0 leg/x .", "nagy/L") == {"nagy"}
    assert words("WARN w", "form; from/w") == {"form", "from"}
    assert words("WARN w; FORBIDWARN", "form; from/w") == {"form"}
    assert encoding_named("TIS620-2533") == "tis-620"


def test_work_far_ahead_of_the_entries_is_refused_at_once(monkeypatch):
    monkeypatch.setattr(expansion, "FIRST_STEPS", 1000)
    aff = "SFX S Y 90; " + "; ".join(f"SFX S 0 {'ab'[n % 2]}/S ." for n in range(90))
    with pytest.raises(InputError, match="too many ways"):
        words(aff, "cat/S; dog/S")
    assert "cata" in words(aff, "; ".join([*["cow"] * 10, "cat/S"]))


def test_hunspell_agrees_on_every_short_word_of_random_dictionaries(accepted):
    spellings = (itertools.product("ab", repeat=length) for length in range(1, 8))
    candidates = list(map("".join, itertools.chain(*spellings)))
    for seed in range(INPUTS // 6):
        aff, dic = random_dictionary(random.Random(seed))
        ours, theirs = words(aff, dic, longest=7), accepted(aff, dic, candidates)
        # Hunspell overlooks the mark on a homonym of a stem that cannot stand alone.
        forbidden = {family.stem for family in expand(aff, dic) if family.flaw == "forbidden"}
        # Older releases also let a circumfix's prefix stand alone, which the newest forbid.
        alone = with_a_prefix_alone(aff, dic)
        assert theirs - forbidden - alone <= ours <= theirs | alone, seed
