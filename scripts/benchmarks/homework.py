"""Homework: how long a link and a code are, and how a report's time grows with the class."""

import random
import timeit
from collections.abc import Iterator
from datetime import UTC, date, datetime

import jotto
from jotto import homework
from jotto.homework import HomeworkList
from jotto.play.study.hand_in import HandIn, write_hand_in
from jotto.store.progress import Knowledge, Pupil, Schedule
from jotto.words.identity import Identity
from jotto.words.list_link import write_list
from jotto.words.pack import make_pack

WORDS = 40
LONGEST_MEANING = 30
SITE = "https://example.org/jotto/#list/"
MESSAGE = "Dear Ms Example,\nhere is my homework for this week.\n{}\nSee you on Monday!\n\n"


def measure() -> Iterator[tuple[str, str, str, bool]]:
    dice = random.Random(1)
    english = jotto.open_dictionary("en").entries()
    short = [(x.text, x.meaning) for x in english if 0 < len(x.meaning) <= LONGEST_MEANING]
    words = jotto.build_dictionary(dice.sample(short, WORDS)).playable
    pack = make_pack(words, "week3", None)._replace(identity=Identity().revised())
    link = len(SITE + write_list(pack))
    yield f"a link of {WORDS} words with meanings", f"{link:,} characters", "2,000", link <= 2000

    listing = HomeworkList(words, pack.identity.id)
    codes = [_code(listing, f"Pupil number {number}", dice) for number in range(300)]
    longest = max(map(len, codes))
    yield f"a code for {WORDS} words", f"{longest} characters", "400", longest <= 400

    small, large = (_seconds_to_report(listing, codes[:count]) for count in (30, 300))
    figure = f"{large * 1000:.0f} ms, {large / small:.1f} times that of 30"
    yield "a report of 300 pupils", figure, "about 10 times", large / small <= 11


def _code(listing: HomeworkList, name: str, dice: random.Random) -> str:
    schedules = {
        word: Schedule(dice.choice(list(Knowledge)), date(2030, 1, 1), date(2030, 1, 3), 2.3, 5)
        for word in listing.spellings
    }
    made = datetime(2030, 1, 2, tzinfo=UTC)
    return write_hand_in(HandIn.of(listing.id, Pupil.new(name), made, schedules))


def _seconds_to_report(listing: HomeworkList, codes: list[str]) -> float:
    text = "".join(map(MESSAGE.format, codes))

    def report() -> bytes:
        found, _ = homework.collect(listing, {"messages": text})
        return homework.class_report(listing, found.values()).as_csv()

    return min(timeit.repeat(report, number=1, repeat=9))
