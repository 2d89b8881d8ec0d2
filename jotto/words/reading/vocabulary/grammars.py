"""The facts of each language. `Grammar` explains the fields."""

from jotto.words.languages import Language
from jotto.words.reading.vocabulary.grammar import Grammar, terms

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
        endings="as os es esa ora ona ana ina triz se",
        idioms="un_poco el_salvador los_angeles los_ángeles las_vegas",
    ),
    "fr": Grammar(
        articles="le la les l' un une des du de_la de_l'",
        reflexives="se s' s'en",
        placeholders="qch qqch qc qn qqn qq qch. qqch. qc. qn. qqn. quelqu'un quelque_chose",
        prepositions="à avec contre d' dans de en par pour sur",
        endings="es ne le te se ve ère euse rice trice ice ive enne ienne onne elle ette esse "
        "ière aux",
        infinitive_endings="er ir ïr re",
        idioms="un_peu du_tout du_coup du_moins",
    ),
    "it": Grammar(
        articles="il lo la i gli le l' un uno una un'",
        placeholders="qc qc. qcn qcn. qcs qcs. qlco qlco. qlcu qlcu. qn qn. qualcosa qualcuno",
        prepositions="a con da di in per su",
        endings="essa trice rice ca ga chi che ghi ghe si",
        idioms="lo_so un_po",
    ),
    "nl": Grammar(
        articles="de het een 't",
        reflexives="zich",
        placeholders="iets iemand iem. iem",
        prepositions="aan bij in met naar om op over tegen uit van voor",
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
        infinitive_endings="ć c",
    ),
    "pt": Grammar(
        articles="o a os as um uma uns umas",
        reflexives="se -se",
        placeholders="algo alguém alg. alguma_coisa",
        prepositions="a com de em para por sobre",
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
"""For telling entries from sentences, before their language is known. It chooses no word."""
NEUTRAL = Grammar(endings=LENIENT.endings)
"""For any other language: only notes, remarks and alternatives are understood."""


def grammar_of(language: Language | None) -> Grammar:
    return GRAMMARS.get(language.primary, NEUTRAL) if language else NEUTRAL
