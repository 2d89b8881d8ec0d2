"""What a native speaker expects of each language's build, and of its letters."""

import json
from functools import cache

import pytest

from jotto.engine import Alphabet, Game, Level, RefusedError, Rules, Vocabulary, score
from jotto.engine.alphabet import speller
from jotto.modes import Mode, Setup
from jotto.scene.sides import labels_of
from jotto.words import languages
from jotto.words.building.build import BuildPlan, build
from jotto.words.building.recipe import language_recipe
from jotto.words.contents import GuessOnlyReason
from jotto.words.glosses import Gloss
from jotto.words.importing.table import ReadOptions
from jotto.words.languages import LANGUAGES
from jotto.words.near_spellings import near_spellings
from jotto.words.registry import open_dictionary
from tests.helpers import events, lines

# Legal guesses; secrets, in the spelling that is revealed; words that are never secrets.
PINNED = {
    "de": ("heute sehr Café", "acht Katze groß Milch", "thomas sophie schloß bewußt prozeß arsch"),
    "es": ("antes también", "lunes árbol señor", "ortega madrid mierda"),
    "fr": ("temps corps très pas ramen", "pain forêt chien", "mickey paris marie chats merde"),
    "it": ("sempre città perché bidet emoji", "libro più", "roma mario merda"),
    "nl": ("genoeg misschien", "huis fiets", "boeing aktie hoer"),
    "pl": ("wtedy zawsze", "żółty dom", "marek nowak kurwa"),
    "pt": ("sempre também", "mãe livro", "lisboa acto merda"),
    "ru": ("назад сегодня", "книга лёд", "иван москва сука"),
    "sv": ("kanske idé", "björn hus", "johan ågren hora"),
    "tr": ("belki hâlâ kâğıt", "kitap kadın", "ahmet murat yusuf siktir"),
}


def built(code, **options):
    return build(BuildPlan(options=ReadOptions(language=LANGUAGES[code]), **options))[0]


@cache
def alphabet(code):
    language = LANGUAGES[code]
    letters = "".join(dict.fromkeys(language.spelling().normalise(language.letters)))
    return Alphabet(letters, "letter", spelling=language.spelling())


@pytest.mark.slow
@pytest.mark.parametrize("code", PINNED)
def test_everyday_words_and_known_names(code):
    contents = built(code)
    (secrets, others), read = contents.flattened(), contents.manifest.alphabet.read
    legal, revealed, never = map(str.split, PINNED[code])
    common = languages.common_words(LANGUAGES[code])
    assert [w for w in (*legal, *common) if read(w) not in secrets and read(w) not in others] == []
    assert [word for word in revealed if read(word) not in secrets] == []
    spellings = [contents.glosses.get(read(w), Gloss()).spelling or read(w) for w in revealed]
    assert spellings == revealed
    assert [word for word in never if read(word) in secrets] == []
    easy, normal, hard = (contents.manifest.totals()[level] for level in Level)
    assert 500 < easy < normal < hard


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_recipe_contradicts_itself(code):
    recipe, spell = language_recipe(LANGUAGES[code]), speller(LANGUAGES[code].spelling())
    assert not {*map(spell, recipe.secrets)} & {*map(spell, (*recipe.not_secrets, *recipe.blocked))}
    assert recipe.read_through == (code in PINNED or code.startswith("en"))


@pytest.mark.slow
def test_a_language_that_was_not_read_filters_names_has_three_levels_and_says_so(jotto):
    summary = jotto("dict", "build", "el", "--lang", "el").stdout
    assert "not read through" in summary
    assert summary.splitlines()[-1].startswith("Audit: 5,000 of 5,000 common Greek words accepted")
    totals = json.loads(jotto("dict", "show", "el", "--json").stdout)["lengths"]["5"]
    assert totals["easy"] < totals["normal"] < totals["hard"]
    typed = lines("ΛΟΓΟΣ", "μεροσ")
    game = jotto("--dict", "el", "--secret", "μέρος", "--level", "hard", input=typed).stdout
    assert " 1  λογος " in game
    assert "The secret was μέρος." in game


@pytest.mark.slow
def test_british_secrets_have_british_meanings():
    contents = built("en-GB")
    secrets, others = contents.flattened()
    assert {"grey", "flavour", "litre", "tyre"} <= secrets.keys()
    assert {others[word] for word in ("gray", "flavor", "liter")} == {GuessOnlyReason.VARIANT}
    meanings = [contents.glosses[word].meaning for word in secrets]
    assert all(meanings)
    assert not [meaning for meaning in meanings if "color" in meaning.split()]


@pytest.mark.slow
def test_a_recipe_adds_to_the_languages_own_unless_it_says_not(write):
    def word(recipe, text):
        secrets, others = built("it", recipe=write(recipe, "mine.toml")).flattened()
        return (secrets | others)[text]

    assert word('extra.guesses = "zorbo"', "merda") is GuessOnlyReason.BLOCKED
    assert word('not-secrets.name = "libro"', "libro") is GuessOnlyReason.NAME
    assert word("inherit = false", "merda") in list(Level)


@pytest.mark.parametrize(
    ("code", "typed", "word"),
    [
        ("tr", "KİTAP", "kitap"),
        ("tr", "KADIN", "kadın"),
        ("nl", "ĲZER", "ijzer"),
        ("ro", "maşină", "mașină"),
        ("el", "ΜΈΡΟΣ", "μεροσ"),
        ("de", "GRÖẞE", "größe"),
        ("en", "ｃａｔ", "cat"),
    ],
)
def test_letters_are_taken_as_they_are_meant(code, typed, word):
    assert alphabet(code).read(typed) == word


@pytest.mark.parametrize(
    ("code", "word", "drawn"),
    [("tr", "kitap", "KİTAP"), ("tr", "kadın", "KADIN"), ("de", "größe", "GRÖßE")],
)
def test_capitals_are_drawn_and_named_so_that_they_can_be_typed_again(code, word, drawn):
    letters = alphabet(code)
    assert "".join(labels_of(Setup(Mode.WORD, Rules(letters, 5)), word)) == drawn
    assert "".join(map(letters.name, word)) == drawn
    assert letters.read(drawn) == word


def test_german_can_be_typed_without_its_own_letters():
    words = Vocabulary(("fußboden", "mäßigung"), frozenset({"fußballs"}))
    game = Game(Rules(alphabet("de"), 8, repeats=True, vocabulary=words), "fußboden")
    assert [game.read_guess(w) for w in ("FUSSBALLS", "maessigung")] == ["fußballs", "mäßigung"]
    with pytest.raises(RefusedError, match="that was 9"):
        game.guess("fussbalsl")


def test_missing_accents_are_the_first_near_spelling():
    assert near_spellings("zolty", Vocabulary(("złoty", "żółty"))) == ["żółty"]


def test_a_hebrew_final_form_is_its_letter(write, home, jotto):
    words = write("מחשבה\nלבנים\nמלכים\n")
    hebrew = open_dictionary(str(words), home)
    read = hebrew.alphabet.read
    assert score(read("מחשבה"), read("לבנים")) == (0, 2)
    assert read("מלכים") not in hebrew.vocabulary(5, Level.HARD).secrets
    assert len(hebrew.alphabet) == 22
    end = events(jotto("--dict", words, "--secret", "לבנים", "--json", input=":giveup\n"))[-1]
    assert end["spelling"] == "לבנים"


def test_a_folded_base_says_why_it_cannot_keep_accents(install, write):
    base = install("école\nforêt\n", name="base", fold_accents=True)
    _, report = build(BuildPlan([write("métro")], base=base, fold_accents=False))
    assert "Build base with --keep-accents" in report.advice[0]


@pytest.mark.slow
def test_a_finnish_form_that_passes_for_a_lemma_is_no_secret_and_is_found(install, jotto):
    words = built("fi").words[7]
    assert {words.standing(word) for word in ("lukosta", "mökistä")} == {GuessOnlyReason.INFLECTED}
    install("lukosta\nmökistä\ntalossa\nikkuna\nkirja\n", repeats=True)
    found = json.loads(jotto("dict", "audit", "mine", "--lang", "fi", "--json").stdout)
    assert {each["word"] for each in found["suspect"]} == {"lukosta", "mökistä", "talossa"}
