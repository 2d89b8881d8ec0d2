"""Where the site's words differ from the terminal's: it has no shell, and a narrow heading."""

import re

from jotto.scene.table import LocalTable
from jotto.scene.values import Scene

SENTENCE = re.compile(r'(?:"[^"]*"|.)+?(?:[.?!](?= |$)|$)', re.DOTALL)
QUOTED = re.compile(r'"[^"]*"')
COMMAND = re.compile(
    r"(?<!that )\bjotto (?:daily|dict|history|learn|play|puzzle|reply|resume|review|study)\b"
    r"|with jotto\.|JOTTO_HOME"
)
OPTION = re.compile(r"(?<![\w-])--([a-z]+(?:-[a-z]+)*)")
OPTION_IN_BRACKETS = re.compile(r" \(--[a-z-]+\)")


def without_the_shell(message: str) -> str:
    """Drop the sentences that name a command or an option. Text in quotation marks is the user's.

    >>> without_the_shell('There is no lesson "x". See them with: jotto learn --list')
    'There is no lesson "x".'
    """
    sentences = [each.strip() for each in SENTENCE.findall(OPTION_IN_BRACKETS.sub("", message))]
    sentences = [each for each in sentences if not COMMAND.search(QUOTED.sub("", each))]
    # The first sentence gives the cause, so it stays, with any option as an ordinary word.
    cause = [OPTION.sub(r"\1", each) if _has_an_option(each) else each for each in sentences[:1]]
    advice = [each for each in sentences[1:] if not _has_an_option(each)]
    return " ".join([*cause, *advice])


def _has_an_option(sentence: str) -> bool:
    return bool(OPTION.search(QUOTED.sub("", sentence)))


def with_a_short_title(table: LocalTable) -> Scene:
    """Return a scene whose title fits a phone. The rules move to the end of its status."""
    scene = table.scene
    record = table.session.activity.saveable
    title, rules = scene.title, []
    if title == scene.look.setup.title:
        title, *rules = title.split(", ")
    status = [scene.round_name, *scene.status, *rules]
    if day := record and record.games[0].day:
        title = f"daily {title}"
        status = [f"{day.day} {day:%B}" if part == f"daily {day}" else part for part in status]
    shown = (part for part in status if part not in ("", "no limit"))
    return scene.replace(title=title[0].upper() + title[1:], status=tuple(shown))
