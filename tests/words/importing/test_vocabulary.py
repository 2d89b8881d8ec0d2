"""Entries as vocabulary lists have them, and the choice among a list's languages."""

from dataclasses import replace

import pytest

from jotto.engine import InputError
from jotto.engine.alphabet import speller
from jotto.words.building.from_files import from_files
from jotto.words.glosses import Gloss
from jotto.words.importing.grammars import grammar_of
from jotto.words.importing.report import Report
from jotto.words.importing.table import ReadOptions
from jotto.words.importing.trimming import trimmed
from jotto.words.languages import LANGUAGES, UNKNOWN

# Bars divide the examples. Each is an entry and its words, or a phrase that has none.
ENTRIES = {
    "en": "the dog = dog | an apple = apple | to run = run | (to) run = run | to be = be | "
    "listen to sb = listen | to depend on sth = depend | tell sb/sth = tell | "
    "afraid of = afraid | go, went, gone = go | buy - bought - bought = buy | man, men = man | "
    "big, large = big large | colo(u)r = color colour | with/without = with without | "
    "coat, cloak = coat cloak | street, strip = street strip | child, children = child | "
    "run v. = run | dog /dɒɡ/ = dog | enjoy oneself = enjoy | hello! = hello | "
    "to obey, to give way = obey | house/SM = house | sea lion | give up | look for | a lot | "
    "vitamin a | modern art | phrasal verb | next to | something else | good morning/evening | "
    "black/brown bear | hello, how are you? | don't | mr. | well-known | the sea lion | "
    "to be afraid | The end.",
    "de": "der Hund = Hund | r Hund = Hund | Hund, der = Hund | Hund (m), -e = Hund | "
    "Haus, ¨-er = Haus | das Haus, -ä, er = Haus | das Haus, die Häuser = Haus | "
    "der Wagen, - = Wagen | der/die Angestellte, -n = Angestellte | "
    "der Lehrer, - / die Lehrerin, -nen = Lehrer Lehrerin | Lehrer/in = Lehrer | "
    "Lehrer*innen = Lehrer | die Eltern (Pl.) = Eltern | sich freuen = freuen | "
    "sich auf etw. freuen = freuen | jdm. etw. geben = geben | jdn./etw. sehen = sehen | "
    "warten auf + Akk. = warten | gehen, ging, ist gegangen = gehen | "
    "essen, aß, gegessen = essen | fahren, fuhr, ist/hat gefahren = fahren | "
    "anrufen, ruft an = anrufen | auf/stehen = aufstehen | an·rufen = anrufen | "
    "stützen, stärken = stützen stärken | der/die/das = der die das | Rad fahren | zu Hause | "
    "ein bisschen | etwas anderes | weder ... noch | der beste Freund",
    "fr": "le chien = chien | l'arbre = arbre | l’eau (f) = eau | de l'eau = eau | "
    "un/une élève = élève | se laver = laver | s'asseoir = asseoir | (s')habiller = habiller | "
    "maison n.f. = maison | ami(e) = ami | ami·e = ami | heureux/euse = heureux | "
    "heureux, -euse = heureux | acteur/actrice = acteur actrice | obéir à = obéir | "
    "parler à/de = parler | donner qch à qqn = donner | acheter (de [qqn]) [qch] = acheter | "
    "venir de... = venir | pomme de terre | d'accord | aujourd'hui | s'il | un peu | à côté de | "
    "se souvenir de/que = souvenir | il y a",
    "es": "el perro = perro | el/la estudiante = estudiante | bueno/a = bueno | "
    "bueno, -a = bueno | el sobre = sobre | levantarse = levantarse | lavar(se) = lavar | "
    "soñar con = soñar | pensar (ie) en = pensar | ¿dónde? = dónde | ir a = ir | "
    "el actor / la actriz = actor actriz | a veces | por favor | se llama | fin de semana",
    "it": "il cane = cane | l'acqua = acqua | un'amica = amica | gli occhi = occhi | "
    "casa s.f. = casa | lavarsi = lavarsi | bello/a = bello | pensare a qcn = pensare | "
    "per favore | lo so",
    "nl": "het huis = huis | de/het deksel = deksel | huis, het = huis | zich wassen = wassen | "
    "lopen, liep, gelopen = lopen | wachten op = wachten | iemand helpen = helpen | te laat",
    "pl": "uczyć się = uczyć | robić/zrobić = robić zrobić | kupować, kupić = kupować kupić | "
    "czekać na kogoś = czekać | nowy/a/e = nowy | dom (m) = dom | dzień dobry",
    "pt": "o cão = cão | a casa = casa | lavar-se = lavar | gostar de = gostar | "
    "bonito/a = bonito | a pé | guarda-chuva",
    "ru": "кни́га = книга | кни'га = книга | мáма = мама | де́лать / сде́лать = делать сделать | "
    "решать – решить = решать решить | (с)делать = делать сделать | дверь ж. = дверь | "
    "помогать кому-л. = помогать | думать о ком-то = думать | новый, -ая, -ое = новый | "
    "учиться = учиться | мой = мой | добрый день | потому что",
    "sv": "en bil = bil | ett hus, -et = hus | bil -en -ar = bil | att springa = springa | "
    "att lära sig = lära | gå, gick, gått = gå | vänta på ngn = vänta | tycka om | i morgon",
    "tr": "bir elma = elma | -e bakmak = bakmak | sevmek (-i) = sevmek | birine sormak = sormak | "
    "kitap, -bı = kitap | yardım etmek | bir şey",
    "": "שָׁלוֹם = שלום | bueno/a = bueno | acteur/trice = acteur | Hund (m) = Hund | der Hund",
}
GERMAN = "der Hund,dog\ndas Pferd,horse\ndie Blume,flower\n"
ENGLISH_FIRST = "dog,der Hund\nhorse,das Pferd\nflower,die Blume\n"
HEADED = "Englisch;Deutsch;Plural\ndog;Hund;Hunde\nhorse;Pferd;Pferde\nflower;Blume;Blumen\n"


@pytest.fixture
def select(write):
    def selection(content, code=None, report=None, **hints):
        language = LANGUAGES.get(code)
        spelling = replace((language or UNKNOWN).spelling(), phrases=hints.get("phrases", False))
        spell = speller(spelling, (language or UNKNOWN).letters)
        options = ReadOptions(base_language=language, **hints)
        paths, report = [write(content)], report or Report()
        return from_files(paths, options, spell, report, repeats=True, lengths=None)

    return selection


@pytest.mark.parametrize("code", ENTRIES)
def test_entries_give_their_words_and_phrases_give_none(code):
    right = dict(example.partition(" = ")[::2] for example in ENTRIES[code].split(" | "))
    grammar = grammar_of(LANGUAGES.get(code))
    assert {entry: " ".join(trimmed(entry, grammar).words) for entry in right} == right


@pytest.mark.parametrize("code", [code for code in ENTRIES if code])
def test_a_plain_list_of_entries_is_not_cut_at_their_commas(select, code):
    pairs = [example.partition(" = ")[::2] for example in ENTRIES[code].split(" | ")]
    spell = speller(LANGUAGES[code].spelling(), LANGUAGES[code].letters)
    right = {spell(word) for _, words in pairs for word in words.split()}
    assert set(select("\n".join(entry for entry, _ in pairs), code).secrets) == right


@pytest.mark.parametrize(
    ("content", "code", "hints", "secrets"),
    [
        (GERMAN, "de", {}, "hund pferd blume"),
        (GERMAN, "en", {}, "dog horse flower"),
        (GERMAN, None, {"column": "1"}, "hund pferd blume"),
        (GERMAN, None, {"meanings": "2"}, "hund pferd blume"),
        (ENGLISH_FIRST, "de", {}, "hund pferd blume"),
        ("der Hund,dog\n", "de", {}, "hund"),
        ("el perro - dog\nla casa - house\nbueno/a - good\n", "es", {}, "perro casa bueno"),
        ("делать – сделать\nбрать – взять\n", "ru", {}, "делать сделать брать взять"),
        ("le mot,word\nla maison,house\n", "fr", {}, "mot maison"),
        ("noun,translation\n" + GERMAN, "de", {}, "hund pferd blume"),
        ("Das Tier,Animal\nlaufen,to run\nschnell,fast\n", "de", {}, "tier laufen schnell"),
        (HEADED, "de", {}, "hund pferd blume"),
        (HEADED, "en-GB", {}, "dog horse flower"),
        ("Word,Translation\n" + ENGLISH_FIRST, "de", {}, "hund pferd blume"),
        ("#separator:comma\n" + ENGLISH_FIRST, "de", {}, "hund pferd blume"),
        ("#separator:comma\n" + GERMAN, None, {}, "hund pferd blume"),
        ('{"der Hund": "dog", "das Pferd": "horse"}', "de", {}, "hund pferd"),
        ('{"en": ["dog", "horse"], "de": ["der Hund", "das Pferd"]}', "de", {}, "hund pferd"),
        ("der Hund, -e - dog\ndas Pferd, -e - horse\n", "de", {}, "hund pferd"),
        ("der,Hund,dog\ndas,Pferd,horse\ndie,Blume,flower\n", "de", {}, "hund pferd blume"),
        ("Hund,dog,hound\nPferd,horse\nBlume,flower,bloom\n", "de", {}, "hund pferd blume"),
        ("guten Morgen,hello\nbis bald,bye\nvielen Dank,thanks\nHund,dog\n", "de", {}, "hund"),
        ("ёж,hedgehog\nвыдра,otter\n", "ru", {}, "еж выдра"),
        ("go,went,gone\nbuy,bought,bought\nsee,saw,seen\n", "en", {}, "go buy see"),
        ("abate,to grow less\nzealot,a true believer\n", "en", {}, "abate zealot"),
        ("abate,to grow less\nzealot,a true believer\n", None, {}, "abate zealot"),
        ("le chien\nla maison\nl'arbre\n", None, {}, "chien maison arbre"),
        ("le chien, la maison, l'arbre", None, {}, "chien maison arbre"),
        ("house\ndie hard\nwater\n", None, {}, "house water"),
    ],
)
def test_the_language_chooses_the_column(select, content, code, hints, secrets):
    assert " ".join(select(content, code, **hints).secrets) == secrets


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (GERMAN, None),
        (ENGLISH_FIRST, None),
        ("der Hund,dog\n", None),
        ("Hund,the dog\nPferd,the horse\nBlume,the flower\n", None),
        ("guten Morgen,hello\nbis bald,bye\nvielen Dank,thanks\n", None),
        (HEADED, "fr"),
        ("abate,lessen\nzealot,fan\nterse,short\n", "en"),
    ],
)
def test_where_the_language_cannot_choose_it_asks(select, content, code):
    with pytest.raises(InputError, match="--column") as refusal:
        select(content, code)
    assert ("--lang" in str(refusal.value)) == (code is None)


@pytest.mark.parametrize(
    ("content", "code", "word", "gloss"),
    [
        (GERMAN, "de", "hund", ("Hund", "der Hund", "dog")),
        (HEADED, "de", "hund", ("Hund", "", "dog")),
        (
            "1. obéir à\tto obey\n2. chanter\tto sing\n",
            "fr",
            "obeir",
            ("obéir", "obéir à", "to obey"),
        ),
        ("because\nWednesday\n", "en", "wednesday", ("Wednesday", "", "")),
        ("Hund\nPferd\n", "de", "hund", ("Hund", "", "")),
        ("HUND\nPFERD\n", "de", "hund", ()),
        ("Forêt\nChien\n", "fr", "foret", ("forêt", "", "")),
        ("Plant\nhouse\nplant\n", "en", "plant", ()),
        ("KAPI\nKİTAP\n", "tr", "kapı", ()),
        ("şarpe\n", "ro", "șarpe", ()),
        ("кни́га\n", "ru", "книга", ("", "кни́га", "")),
        (
            "der See,lake\ndie See,sea\nder See,lake\n" + GERMAN,
            "de",
            "see",
            ("See", "der See", "lake", "die See", "sea"),
        ),
        ('word,meaning\ndog,"a\n\x1bpet"\n', None, "dog", ("", "", "a pet")),
        ("dog,a pet, or a hound\ncat,a small pet\n", None, "dog", ("", "", "a pet, or a hound")),
        ("word,notes\ndog,ask Ann\ncat,too easy\n", None, "dog", ()),
        ("dog,noun\ncat,noun\n", None, "dog", ()),
        (
            "Wort\tExample\tTranslation\nHund\tDer Hund ist nicht da.\tThe dog is not there.\n"
            "Pferd\tIch habe ein Pferd.\tThey have got the horse.\n",
            "de",
            "hund",
            ("Hund", "", ""),
        ),
    ],
)
def test_glosses_say_only_what_adds_to_the_word(select, content, code, word, gloss):
    selection = select(content, code)
    assert word in selection.secrets
    spelling, *rest = gloss or [""]
    entries = tuple(filter(any, zip(rest[::2], rest[1::2], strict=True)))
    assert selection.glosses.get(word, Gloss()) == (spelling, entries)


PHRASES = {
    "en": "ice cream | to give up = give up | well-known | the sea lion = sea lion | a lot | "
    "don't | How are you? = How are you | good morning/evening = | afraid of = afraid",
    "fr": "la chauve-souris = chauve-souris | l'arc-en-ciel (m) = arc-en-ciel | aujourd'hui | "
    "s'il vous plaît | un peu | se plaindre = plaindre",
}


@pytest.mark.parametrize("code", PHRASES)
def test_a_phrase_loses_only_its_article(code):
    examples = [example.partition(" =") for example in PHRASES[code].split(" | ")]
    right = {entry: words.strip() if mark else entry for entry, mark, words in examples}
    grammar = grammar_of(LANGUAGES[code], phrases=True)
    assert {entry: " ".join(trimmed(entry, grammar).words) for entry in right} == right


def test_running_text_is_parted_at_hyphens_unless_phrases_are_taken(select):
    assert " ".join(select("A water-rat swam.", text=True).secrets) == "water rat swam"
    assert " ".join(select("A water-rat swam.", text=True, phrases=True).secrets) == "waterrat swam"


def test_meanings_can_be_named_or_declined_and_are_bounded(select):
    content = f"word,notes,meaning\ndog,{'long ' * 99},a pet\n"
    assert select(content, meanings="none").glosses == {}
    meaning = select(content, meanings="Notes").glosses["dog"].meaning
    assert (len(meaning) <= 200, meaning[-7:]) == (True, "long...")
    with pytest.raises(InputError, match="both the words and"):
        select(content, column="word", meanings="1")


def test_running_text_is_ranked_by_its_counts(select):
    text = "Watch the horse! The horse, said Sam,\nwon't swim. L'arbre and the horse."
    selection = select(text, text=True)
    assert " ".join(selection.secrets) == "the horse watch said sam swim arbre and"
    assert selection.glosses == {"sam": Gloss("Sam")}
