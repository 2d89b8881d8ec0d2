"""What most of the everyday words that fit have in common. It is advice, and never a fact."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from jotto.deduction.everyday import Everyday
from jotto.deduction.findings import Known, Voice
from jotto.deduction.grid import Cells, Facts, each, union
from jotto.engine import Turn
from jotto.engine.steps import Advice, Fact, Reasoning
from jotto.english import agree, counted, ordinal, sentences

PROBABLE, LIKELY, WORTH_TRYING = 0.8, 0.5, 0.3
STANDS_OUT = 0.1
LEFT_TO_FIND = 1
"""Advice stops this many symbols short of the secret, and gives only one place."""
MOST_OUT = 5
FEW = 6


def near_miss(guess: str) -> str:
    """The topic of the advice on which of its letters is wrong."""
    return f"near {guess}"


def advised(symbol: str, topics: Collection[str]) -> bool:
    return f"probably {symbol}" in topics or f"try {symbol}" in topics


@dataclass(frozen=True)
class Adviser:
    voice: Voice
    known: Known
    granted: Facts
    candidates: Sequence[str]
    everyday: Everyday | None
    """Without it the candidates are codes, each as likely as any other."""
    nudged: bool

    def on_words(self, topics: Collection[str]) -> Iterator[Reasoning]:
        """The likeliest letters, the played ones that no word has, and at last a place."""
        grid, ranked = self.voice.grid, self._ranked(self.voice.grid.first_copies)
        if not self.candidates:
            lead = f"No everyday word fits{self._what or ' the rows'}, so look for a rarer one."
            yield Reasoning((lead,), topic="rare")
            return
        found = ((self.known.yes | self.granted) & grid.first_copies).bit_count()
        room = max(0, grid.length - LEFT_TO_FIND - found)
        ranked = ranked[:room] + [each for each in ranked[room:] if each[0] < PROBABLE and room]
        ranked = [each for each in ranked if f"probably {each[1].symbol}" not in topics]
        yield from (self._symbol(share, fact) for share, fact in ranked if share >= PROBABLE)
        yield from self._likeliest_place() if len(self.candidates) <= FEW else ()
        yield from self._absent(topics, least=2)
        yield from (self._symbol(share, fact) for share, fact in ranked if share >= LIKELY)
        yield from self._absent(topics, least=1)
        yield from (self._symbol(share, fact) for share, fact in ranked if share >= WORTH_TRYING)
        yield from (self._symbol(share, fact) for share, fact in ranked[:1])
        yield from self._likeliest_place()

    def _likeliest_place(self) -> Iterator[Reasoning]:
        grid = self.voice.grid
        if (self.known.yes & grid.place_cells).bit_count() < grid.length - 2:
            places = self._ranked(grid.place_cells)[:1]
            yield from (self._place(share, fact) for share, fact in places if share >= PROBABLE)

    def on_codes(self) -> Iterator[Reasoning]:
        """The symbols and places that stand out from the rest."""
        symbols, places = map(
            self._ranked, (self.voice.grid.first_copies, self.voice.grid.place_cells)
        )
        least = max(WORTH_TRYING, symbols[-1][0] + STANDS_OUT) if symbols else 1
        is_a_tie = len(symbols) > 2 and symbols[0][0] == symbols[2][0]
        likely = (each for each in symbols[:2] if each[0] >= min(least, PROBABLE) and not is_a_tie)
        yield from (self._symbol(*each) for each in likely)
        yield from (self._place(*each) for each in places[:2] if each[0] >= WORTH_TRYING)

    def on_a_near_miss(self, turn: Turn) -> Iterator[Reasoning]:
        """Which letter is the wrong one, in a row that is one from the secret."""
        guess, grid = turn.guess, self.voice.grid
        if turn.feedback.bulls != grid.length - 1 or not self.candidates:
            return
        facts = [grid.read(cell) for cell in each(self._unsure(grid.places_in(guess)))]
        for fact in sorted(facts, key=lambda fact: self._advice(fact).having)[: len(facts) > 1]:
            advice, code = self._advice(fact), self.voice.code(guess)
            if advice.having <= advice.of / 3:
                lead = f"in {code}, the {ordinal(fact.place or 0)} letter is probably the wrong one"
                there = f"{self.voice.name(fact.symbol)} there"
                yield self._hint(f"{lead}, so change only that", advice, there, near_miss(guess))

    def _unsure(self, cells: Cells) -> Cells:
        return cells & self.known.open & ~self.granted & ~self.voice.grid.opposite(self.granted)

    @property
    def _played(self) -> Cells:
        return union(clue.copies for clue in self.known.clues)

    def _ranked(self, cells: Cells) -> list[tuple[float, Fact]]:
        """Each with its chance of being true. Of equals, the rarer letter narrows a search more."""
        weigh = self.everyday.likelihood if self.everyday else len
        letters = "".join(self.everyday.words) if self.everyday else ""
        facts, total = map(self.voice.grid.read, each(self._unsure(cells))), weigh(self.candidates)
        holding = ((list(filter(fact.holds_of, self.candidates)), fact) for fact in facts)
        shares = [(round(weigh(codes) / total, 6), fact) for codes, fact in holding if codes]
        return sorted(shares, key=lambda each: (-each[0], letters.count(each[1].symbol)))

    def _symbol(self, share: float, fact: Fact) -> Reasoning:
        name, advice = self.voice.name(fact.symbol), self._advice(fact)
        if min(share, advice.having / advice.of) >= PROBABLE:
            return self._hint(f"{name} is probably in", advice, "it", f"probably {fact.symbol}")
        topic, noun = f"try {fact.symbol}", self.voice.noun
        if not self.voice.grid.write(fact) & self._played:
            return self._hint(f"try {name} next", advice, "it", topic)
        lead = f"keep {name} in your next guess, and change the {noun}s around it"
        return self._hint(
            lead, advice, "it, and the new score will help to show if it is in", topic
        )

    def _place(self, share: float, fact: Fact) -> Reasoning:
        name, place = self.voice.name(fact.symbol), ordinal(fact.place or 0)
        lead = f"{name} probably goes {place}"
        if share < PROBABLE:
            lead = f"try {name} in the {place} place"
        return self._hint(lead, self._advice(fact), "it there", lead)

    def _absent(self, topics: Collection[str], least: int) -> Iterator[Reasoning]:
        heard = "".join(topic.removeprefix("out ") for topic in topics if topic.startswith("out "))
        played = self.voice.symbols(self._unsure(self.voice.grid.first_copies & self._played))
        used = set("".join(self.candidates) + heard)
        symbols = [symbol for symbol in played if symbol not in used][:MOST_OUT]
        if len(symbols) >= least:
            lead, them = self.voice.that(symbols, "probably out"), agree(len(symbols), "it", "them")
            advice = Advice(symbols[0], 0, len(self.candidates))
            yield self._hint(lead, advice, them, f"out {''.join(symbols)}")

    def _advice(self, fact: Fact) -> Advice:
        having = sum(map(fact.holds_of, self.candidates))
        return Advice(fact.symbol, having, len(self.candidates), fact.place)

    def _hint(self, lead: str, advice: Advice, it: str, topic: str) -> Reasoning:
        if not self.everyday and advice.having == advice.of:  # The secret is one of the codes.
            lead = topic = lead.replace(" probably", "")
        lines = sentences(lead), sentences(f"{self._how_many(advice)} {it}")
        return Reasoning(lines, advice=advice if self.everyday else None, topic=topic)

    @property
    def _what(self) -> str:
        return " the rows and your nudges" if self.nudged else ""

    def _how_many(self, advice: Advice) -> str:
        """For example "12 of the 14 everyday words that fit have"."""
        noun, having = "everyday word" if self.everyday else "code", advice.having
        if advice.of == 1:
            return f"the only {noun} that fits{self._what} {'has' if having else 'lacks'}"
        if advice.of == 2 and having != 1:
            return f"both {noun}s that fit{self._what} {'have' if having else 'lack'}"
        words = f"{counted(advice.of, noun)} that fit{self._what}"
        if having in (0, advice.of):
            return f"all {words} {'have' if having else 'lack'}"
        return f"{having:,} of the {words} {agree(having, 'has', 'have')}"
