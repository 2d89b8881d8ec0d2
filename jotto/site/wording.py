"""Takes the shell's commands and options out of a message, since a browser has no shell."""

import re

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
