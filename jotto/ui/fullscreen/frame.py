"""The lines around the board: the heading, what is being said, and the keys."""

from typing import NamedTuple

from rich.text import Text

from jotto.engine.feedback import how_to_score
from jotto.engine.phrases import counted, printable
from jotto.play.events import Wanted
from jotto.ui import advice, guide, narration
from jotto.ui.fullscreen.state import Page, Scene
from jotto.ui.fullscreen.tiles import ACCENT, ALERT, BANNER, BOLD, clickable

QUESTIONS = {
    ":forfeit": "Spoil the round, because your secret broke the rules?",
    ":giveup": "Give up and see the secret?",
    ":dispute": "Dispute the scoring? If every row is right, that counts as giving up.",
}


class Shortcut(NamedTuple):
    shown: str
    label: str
    keys: tuple[str, ...]


# By the command that each one types.
SHORTCUTS = {
    ":hint": Shortcut("!", "Hint", ("f2", "!")),
    ":clue": Shortcut("#", "Clue", ("f5", "#")),
    ":assist": Shortcut("*", "Assist", ("f3", "*")),
    ":undo": Shortcut("^U", "Undo", ("ctrl+u",)),
    ":dispute": Shortcut("^D", "Dispute", ("ctrl+d",)),
    ":giveup": Shortcut("^G", "Give up", ("f4", "ctrl+g")),
}
HELP = Shortcut("?", "Help", ("f1", "?"))
MARK = Shortcut("Tab", "Mark", ("tab",))
QUIT = Shortcut("^Q", "Quit", ("ctrl+q",))


def heading(scene: Scene, width: int) -> Text:
    status = Text(printable(_status(scene, narrow=False)), BOLD)
    if status.cell_len > width - len(" jotto  "):
        status = Text(printable(_status(scene, narrow=True)), BOLD)
    title = Text.assemble(("jotto  ", BOLD), printable(scene.setup.title))
    title.truncate(max(1, width - status.cell_len - 3), overflow="ellipsis", pad=True)
    return Text.assemble(" ", title, " ", status, " ", style=BANNER)


def _status(scene: Scene, *, narrow: bool) -> str:
    standing, limit = scene.standing, scene.rules.limit
    parts = [f"daily {scene.round.day}"] if scene.round and scene.round.day else []
    parts += ["found {:,} of {:,}".format(*scene.progress)] if scene.progress else []
    parts += ["solving"] if scene.solving else []
    if standing and not scene.race:
        points = ", ".join(
            f"{player[: 6 if narrow else None]} {total}"
            for player, total in standing.points.items()
        )
        parts.append(f"round {standing.number}/{standing.match.rounds}: {points}")
    if limit and not (narrow and parts) and scene.wanted is Wanted.GUESS:
        parts.append(f"{counted(limit - len(scene.sheet.turns), 'row')} left")
    return " · ".join(parts)


def message(scene: Scene) -> list[Text]:
    if scene.page is Page.HELP:
        return []
    if scene.keyboard.question:
        return [Text(f"{QUESTIONS[scene.keyboard.question]} y/n", ALERT)]
    if scene.keyboard.command is not None:
        return [Text.assemble((printable(scene.keyboard.command[-70:]), BOLD), ("_", ACCENT))]
    if scene.keyboard.marking:
        noun = scene.rules.alphabet.noun
        return [Text(f"Type a {noun} to mark it out; again for in, unsure and clear.", ACCENT)]
    said = _trouble(scene)
    hints = [f"Hint {level}: {hint}" for level, hint in scene.remarks.hints.items()]
    notes = [Text(printable(note)) for note in (*hints, *scene.remarks.notes)]
    notes += [Text(printable(scene.clue), ACCENT)] if scene.clue and scene.wanted else []
    request = [Text(printable(line), BOLD) for line in _request(scene)]
    guidance = [] if (said and scene.keyboard.row.text) or scene.sheet.turns else _guidance(scene)
    return [*guidance, *([] if said and scene.remarks.suspects else notes), *said, *request]


def _trouble(scene: Scene) -> list[Text]:
    """The cause stands out, and the advice after it does not."""
    if refusal := scene.keyboard.refusal:
        remedy = printable(advice.remedy(scene.rules, refusal))
        return [Text.assemble((printable(refusal.cause), ALERT), " ", remedy)]
    warning = scene.keyboard.warning
    return [Text(printable(advice.tried(scene.rules, warning)), ALERT)] if warning else []


def _request(scene: Scene) -> list[str]:
    """Outside a match the row in play says it all."""
    prompt = scene.prompt
    if not prompt or not scene.wanted or not prompt.player:
        return []
    if scene.wanted is Wanted.FEEDBACK:
        return [f"{prompt.player}, score {prompt.guess}: type {how_to_score(scene.rules)}."]
    return [f"{narration.request(prompt, scene.rules)}."]


def _guidance(scene: Scene) -> list[Text]:
    setup = scene.setup
    if scene.solving:
        lines = guide.solving_introduction(setup)[:2]
    elif scene.wanted is Wanted.SECRET:
        lines = [f"The secret must be a {guide.shape(setup)}."]
    elif scene.wanted is Wanted.GUESS and not scene.remarks.hints:
        lines = [guide.goal(setup), guide.feedback_meaning(setup)]
    else:
        lines = []
    return [Text(printable(line)) for line in lines]


def footer(scene: Scene, width: int) -> list[Text]:
    lines = [Text()]
    for shortcut in _shortcuts(scene):
        item = Text.assemble((shortcut.shown, ACCENT), f" {shortcut.label}")
        if lines[-1].cell_len + 2 + item.cell_len > width:
            lines.append(Text())
        lines[-1].append("  " if lines[-1] else "").append(clickable(item, key=shortcut.keys[0]))
    return lines


def _shortcuts(scene: Scene) -> list[Shortcut]:
    scroll = Shortcut("↑↓", "Scroll", ("down",))
    if scene.page is Page.HELP:
        return [Shortcut("Esc", "Back", ("escape",)), scroll, QUIT]
    if scene.keyboard.question:
        return [Shortcut("y", "Yes", ("y",)), Shortcut("n", "No", ("n",))]
    if scene.between_rounds:
        return [
            Shortcut("Enter", "Next word" if scene.progress else "Next round", ("enter",)),
            scroll,
            QUIT,
        ]
    if scene.page is Page.ENDING:
        label = "Study again" if scene.progress else "New match" if scene.standing else "New game"
        again = Shortcut("n", label, ("n",))
        return [again, Shortcut("m", "Next mode", ("m",)), scroll, Shortcut("q", "Quit", ("q",))]
    if scene.keyboard.marking:
        return [Shortcut("Tab", "Back to guessing", ("tab",)), HELP, QUIT]
    offered = [shortcut for command, shortcut in SHORTCUTS.items() if scene.offers(command)]
    return [HELP, *([MARK] if scene.offers(":mark") else []), *offered, QUIT]
