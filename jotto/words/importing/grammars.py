"""What can stand around a word in a vocabulary list, in each language."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import cache, cached_property
from typing import Any, NamedTuple, Self

from jotto.words.languages import Language


class Trim(StrEnum):
    """What an entry had besides its word."""

    ARTICLE = "article"
    INFINITIVE = "infinitive marker"
    REFLEXIVE = "reflexive"
    PLACEHOLDER = "placeholder"
    PREPOSITION = "preposition"
    NOTE = "grammar note"
    FORMS = "inflected forms"
    ALTERNATIVES = "alternatives"
    PHRASE = "phrase beside the word"
    REMARK = "remark"
    MARKS = "stress marks or points"
    PUNCTUATION = "punctuation"


class Trimmed(NamedTuple):
    words: tuple[str, ...]
    """With their capitals and accents. A phrase has none."""
    trims: frozenset[Trim] = frozenset()


@cache
def terms(text: str) -> frozenset[str]:
    """Split a text into terms at its spaces. An underscore stands for a space inside a term."""
    return frozenset(term.replace("_", " ") for term in text.split())


@dataclass(frozen=True, eq=False)
class Grammar:
    """The small words and endings that one language's vocabulary lists put around a word.

    Each text is a list of `terms` in small letters. An elided term ends in an apostrophe.
    """

    articles: str = ""
    infinitive_markers: str = ""
    reflexives: str = ""
    placeholders: str = ""
    prepositions: str = ""
    """Those that a verb or an adjective can govern."""
    conjunctions: str = ""
    """Those that can stand in a preposition's place, as in "se souvenir de/que"."""
    endings: str = ""
    """Those that may be given with no hyphen, as in bueno/a and "Hund, e"."""
    infinitive_endings: str = ""
    auxiliaries: str = ""
    """What stands before a principal part, as in "ist gegangen"."""
    participle_prefixes: str = ""
    separable_prefixes: str = ""
    phrase_heads: str = ""
    """Words that a preposition turns into something else, as in "look for"."""
    idioms: str = ""
    """Phrases that only look like a word with its article."""
    verb_last: bool = False
    """Whether objects stand before the infinitive, as in "jdm. helfen"."""
    takes_phrases: bool = False
    """Whether a hyphenated word or a short phrase counts as a word."""

    @classmethod
    def union(cls, grammars: Iterable[Self]) -> Self:
        every = list(grammars)
        names = [field.name for field in fields(cls) if field.type is str]
        texts: dict[str, Any] = {
            name: " ".join(getattr(each, name) for each in every) for name in names
        }
        return cls(**texts, verb_last=True)

    @cached_property
    def roles(self) -> dict[str, frozenset[Trim]]:
        """What each term can be. In French, "de" is a preposition and "de la" an article."""
        lists = {
            Trim.ARTICLE: terms(self.articles),
            Trim.INFINITIVE: terms(self.infinitive_markers),
            Trim.REFLEXIVE: terms(self.reflexives),
            Trim.PLACEHOLDER: terms(self.placeholders),
            Trim.PREPOSITION: terms(self.prepositions),
        }
        return {
            term: frozenset(trim for trim, some in lists.items() if term in some)
            for term in frozenset().union(*lists.values())
        }

    @cached_property
    def openers(self) -> frozenset[str]:
        """What can stand before the word, and so tells its language."""
        return terms(f"{self.articles} {self.infinitive_markers} {self.reflexives}")

    @cached_property
    def with_phrases(self) -> Self:
        return replace(self, takes_phrases=True)

    @cached_property
    def without_phrases(self) -> Self:
        return replace(self, takes_phrases=False)

    @cached_property
    def token(self) -> re.Pattern[str]:
        """A term of several words, an elided one, an ellipsis, or else a run of characters."""
        long = sorted((t for t in self.roles if " " in t or t[-1] == "'"), key=len, reverse=True)
        known = [re.escape(term) + ("" if term[-1] == "'" else r"(?!\S)") for term in long]
        return re.compile("|".join([*known, r"\.{2,}|(?:(?!\.\.)\S)+"]), re.IGNORECASE)

    def is_infinitive(self, word: str) -> bool:
        """Say whether a word may be an infinitive.

        Where the endings are not known, any word may.
        """
        return word.lower().endswith(tuple(self.infinitive_endings.split()) or "")


# Lists are annotated in the learner's language, so these hold whatever the words' language is.
NOTES = terms(
    "m f n nt mf nm nf nmf sm sf pl sg mpl fpl npl nmpl nfpl v vt vi vr vtr adj adv pron conj "
    "impf ipf pf akk ndk dk м ж ср мн св нсв"
)
DOTTED_NOTES = terms(
    "s c u a o r t art det prep präp prép interj int excl exclam num aux tr intr refl irr irreg "
    "inv masc fem fém neut sing plur pers perf imperf inf fam ugs coll subst agg avv dat gen nom "
    "acc ww zn bn с ед сов несов прил сущ гл нареч"
)
"""Notes only with their full stop: "modern art" is a phrase."""
WORD_CLASSES = terms(
    "noun verb adjective adverb preposition pronoun conjunction determiner interjection "
    "masculine feminine neuter plural singular"
)

GRAMMARS = {
    "en": Grammar(
        articles="a an the",
        infinitive_markers="to",
        reflexives="oneself yourself",
        placeholders="sb sth smb smth sb. sth. s.o. s.th. so. somebody someone something doing",
        prepositions="about at for from in into of on to with",
        conjunctions="that whether",
        endings="s es ed ing",
        auxiliaries="has have had",
        phrase_heads="account break bring call carry catch check come count cut do drop fall "
        "fill get give go going hand hang have hold keep let log look make move pass pick put run "
        "see set sign stand switch take try turn used work as due kind next out so sort up",
        idioms="a_lot a_bit a_few a_little a_while to_date the_hague",
    ),
    "de": Grammar(
        articles="der die das ein eine r e s",
        reflexives="sich",
        placeholders="etw etw. etwas jd jd. jdn jdn. jdm jdm. jds jds. jmd jmd. jmdn. jmdm. jn. "
        "jm. j-n j-m jemand jemanden jemandem",
        prepositions="an auf aus bei durch für gegen in mit nach über um unter von vor zu",
        conjunctions="dass ob",
        endings="e n s en er es se ne nen in innen",
        infinitive_endings="n",
        auxiliaries="hat ist",
        participle_prefixes="ge",
        separable_prefixes="ab an auf aus bei dar ein fern fest fort her hin kennen los mit nach "
        "statt teil um vor vorbei weg weiter wieder zu zurück zusammen",
        idioms="ein_bisschen ein_paar ein_wenig das_heißt das_ist das_stimmt das_macht das_geht",
        verb_last=True,
    ),
    "es": Grammar(
        articles="el la los las un una unos unas",
        placeholders="algo alguien algn alg. algn.",
        prepositions="a con de en para por sobre",
        conjunctions="que",
        endings="as os es esa ora ona ana ina triz se",
        idioms="un_poco el_salvador los_angeles los_ángeles las_vegas",
    ),
    "fr": Grammar(
        articles="le la les l' un une des du de_la de_l'",
        reflexives="se s' s'en",
        placeholders="qch qqch qc qn qqn qq qch. qqch. qc. qn. qqn. quelqu'un quelque_chose",
        prepositions="à avec contre d' dans de en par pour sur",
        conjunctions="que qu' si",
        endings="es ne le te se ve ère euse rice trice ice ive enne ienne onne elle ette esse "
        "ière aux",
        infinitive_endings="er ir ïr re",
        idioms="un_peu du_tout du_coup du_moins",
    ),
    "it": Grammar(
        articles="il lo la i gli le l' un uno una un'",
        placeholders="qc qc. qcn qcn. qcs qcs. qlco qlco. qlcu qlcu. qn qn. qualcosa qualcuno",
        prepositions="a con da di in per su",
        conjunctions="che",
        endings="essa trice rice ca ga chi che ghi ghe si",
        idioms="lo_so un_po",
    ),
    "nl": Grammar(
        articles="de het een 't",
        reflexives="zich",
        placeholders="iets iemand iem. iem",
        prepositions="aan bij in met naar om op over tegen uit van voor",
        conjunctions="dat",
        endings="e s en 's eren",
        infinitive_endings="n",
        auxiliaries="heeft is hebben zijn",
        participle_prefixes="ge",
        separable_prefixes="aan af bij in mee na op terug toe uit weg",
        idioms="een_beetje een_paar het_is",
        verb_last=True,
    ),
    "pl": Grammar(
        reflexives="się sobie",
        placeholders="coś kogoś komuś czegoś czemuś czymś kimś kogo komu czego czym kim",
        prepositions="dla do na nad o od po przed przez w z za ze",
        conjunctions="że",
        infinitive_endings="ć c",
    ),
    "pt": Grammar(
        articles="o a os as um uma uns umas",
        reflexives="se -se",
        placeholders="algo alguém alg. alguma_coisa",
        prepositions="a com de em para por sobre",
        conjunctions="que",
        endings="as os es ora esa ã ões ães triz",
        infinitive_endings="r",
        idioms="a_pé a_sério a_gente a_seguir o_que o_quê um_pouco",
    ),
    "ru": Grammar(
        placeholders=" ".join(
            pronoun + ending
            for pronoun in terms("кто кого кому кем ком что чего чему чем чём куда где")
            for ending in ("", "-то", "-л", "-л.", "-либо", "-н.", "-нибудь")
        ),
        prepositions="без в во для до за из к на над о об от перед по при про с со у",
        endings="ая яя ое ее ые ие ой ся сь",
        infinitive_endings="ть ти чь ться тись чься",
        idioms="потому_что только_что так_что",
    ),
    "sv": Grammar(
        articles="en ett",
        infinitive_markers="att",
        reflexives="sig",
        placeholders="ngn ngt ngn. ngt. någon något",
        prepositions="av efter för från i med mot om på till över",
        endings="en et ar er or na de te",
        auxiliaries="har",
        phrase_heads="bli gå ha hälsa hålla komma känna lägga se slå stänga stå sätta säga ta "
        "tala tycka",
        idioms="en_gång en_del ett_par",
    ),
    "tr": Grammar(
        articles="bir",
        placeholders="biri birine birini birinden biriyle bir_şey bir_şeye bir_şeyi bir_şeyden",
        prepositions="ile",
        infinitive_endings="mak mek",
        idioms="bir_şey bir_az bir_daha bir_de bir_gün bir_kez bir_an bir_çok bir_kaç",
        verb_last=True,
    ),
    "ca": Grammar(articles="el la els les l' un una"),
    "da": Grammar(articles="en et", infinitive_markers="at", reflexives="sig"),
    "nb": Grammar(articles="en ei et", infinitive_markers="å", reflexives="seg"),
    "el": Grammar(articles="ο η το οι τα"),
    "hu": Grammar(articles="a az egy"),
    "ro": Grammar(articles="un o", infinitive_markers="a a_se"),
    "cs": Grammar(reflexives="se si"),
    "sk": Grammar(reflexives="sa si"),
}

LENIENT = Grammar.union(GRAMMARS.values())
"""It tells entries from sentences before their language is known, and chooses no word."""
NEUTRAL = Grammar(endings=LENIENT.endings)
"""The grammar of any other language. It knows only notes, remarks and alternatives."""


def grammar_of(language: Language | None, *, phrases: bool = False) -> Grammar:
    grammar = GRAMMARS.get(language.primary, NEUTRAL) if language else NEUTRAL
    return grammar.with_phrases if phrases else grammar
