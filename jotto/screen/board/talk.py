"""What is said beside the board, the most pressing first, and the heading above it."""

from rich.cells import cell_len
from rich.text import Text

from jotto.engine import COMPUTER
from jotto.engine.rules import how_to_score
from jotto.english import counted
from jotto.play import events as e
from jotto.screen.board.controls import Draft, InGrid
from jotto.screen.board.scene import Pause, Scene
from jotto.screen.canvas import Block, clickable, prose, say, stacked
from jotto.ui import advice, guide, narration
from jotto.ui.narration import challenge_introduction, challenge_label


def heading(scene: Scene, width: int) -> tuple[str, str]:
    if scene.board.lesson:
        progress = scene.board.asked.progress if scene.board.asked else e.Progress(0, 0)
        done = progress.done + any(isinstance(x, e.Judged) and x.right for x in scene.said)
        return f"lesson: {scene.board.lesson.title}", " ".join(
            "●" * done + "○" * (progress.total - done)
        )
    parts = _status(scene, width)
    while len(" · ".join(parts)) > width - 9 and len(parts) > 1:
        parts.pop()
    is_study = scene.board.round and scene.board.round.progress
    return f"study: {scene.setup.dictionary}" if is_study else scene.setup.title, " · ".join(parts)


def _status(scene: Scene, width: int) -> list[str]:
    standing, limit, played = scene.board.standing, scene.rules.limit, scene.board.round
    parts = [f"({scene.side.breaks})"] if scene.side.breaks else []
    parts += [f"daily {played.day}"] if played and played.day else []
    parts += ["found {:,} of {:,}".format(*played.progress)] if played and played.progress else []
    if played and played.rated:
        parts += [f"rating {played.rated.rating}", f"difficulty {played.rated.difficulty}"]
    if played and played.challenge:
        label = challenge_label(played.challenge)
        parts.append(label if cell_len(label) <= width // 2 + 4 else "challenge")
    if scene.board.solving:
        parts.append("solving")
    if scene.board.race:
        parts.append("race")
    if standing and not scene.board.race:
        letters = (width - 20) // 2
        score = " – ".join(f"{name[:letters]} {n}" for name, n in standing.points.items())
        rounds = f"{standing.number}/{standing.match.rounds}"
        parts += [score, f"round {rounds}" if width >= 50 else rounds]
    if scene.wanted is e.Wanted.GUESS and not (standing or scene.setup.grade):
        rows = counted(limit - len(scene.side.turns), "row") if limit else ""
        parts.append(f"{rows} left" if limit else "no limit")
    return [*parts, "assist"] if scene.side.assist else parts


def paragraphs(scene: Scene, draft: Draft, typed: str) -> Block:
    if scene.board.lesson:
        return stacked(
            [_objection(scene, draft), *_lesson(scene, scene.board.lesson, typed), warnings(scene)]
        )
    said = [_remark(scene, x) for x in reversed(scene.said) if not isinstance(x, e.Warned)]
    clue = [say(advice.clue(scene.board.clue), "warm")] if scene.board.clue else []
    pressing = [_objection(scene, draft), _request(scene), clue, *said, _race_news(scene)]
    pressing.append(warnings(scene))
    if draft.noting:
        return stacked([*pressing, _noting(scene, draft)])
    first, rest = _solving(scene)[:1], _solving(scene)[1:]
    return stacked([first, *pressing, rest]) or stacked([_challenge(scene), _guidance(scene)])


def _challenge(scene: Scene) -> Block:
    """Until the first guess. After it the heading is enough."""
    challenge = scene.board.started and not scene.side.turns and scene.board.started.challenge
    return prose(challenge_introduction(challenge), "warm") if challenge else []


def _objection(scene: Scene, draft: Draft) -> Block:
    """The cause stands out, and the advice after it does not."""
    if refusal := draft.refusal:
        return [say(refusal.cause, "alert") + say(f" {advice.remedy(scene.rules, refusal)}")]
    return [say(advice.tried(scene.rules, draft.warning), "alert")] if draft.warning else []


def warnings(scene: Scene) -> Block:
    return [say("! ", "warm") + say(x.message) for x in scene.said if isinstance(x, e.Warned)]


def _remark(scene: Scene, event: e.Event) -> Block:
    match event:
        case e.Scored(_, turn, breaker) if breaker == COMPUTER and event.left is not None:
            guess, left = scene.rules.alphabet.write(turn.guess), narration.secrets_left(event)
            return [say(f"The computer plays {guess}{f': {left}' if left else ''}.")]
        case e.Scored():
            return prose(narration.on_the_row(scene.board, event), "warm")
        case e.Noted(e.Notice.ONLY_THE_ANSWER):  # The page asks instead.
            return []
        case e.Conflicted():
            return [say(advice.conflict(scene.setup, event), "alert")]
    lines = prose(narration.sentences(scene.setup, event, scene.update.saved))
    if isinstance(event, e.Hinted | e.Explained | e.Nudged) and lines:
        conclusion, *reasons = (line.plain for line in lines)
        lead = say("› ", "accent") + say(conclusion, "strong")
        return [lead, say(" ".join(reasons))] if reasons else [lead]
    return lines


def _race_news(scene: Scene) -> Block:
    if not (scene.board.race and scene.board.endings and scene.prompt):
        return []
    last = [] if scene.wanted else [narration.LAST_GUESS]
    return prose([*narration.verdict(scene.rules, scene.board.endings[-1]), *last], "warm")


def _request(scene: Scene) -> Block:
    """Outside a match, the row in play says it all."""
    prompt, rules = scene.prompt, scene.rules
    if not (prompt and prompt.player and scene.wanted):
        return []
    if prompt.wanted is e.Wanted.FEEDBACK:
        guess = rules.alphabet.write(prompt.guess or "")
        return [say(f"{prompt.player}, score {guess}: type {how_to_score(rules)}.", "strong")]
    request = [say(f"{narration.request(prompt, rules)}.", "strong")]
    if prompt.wanted is e.Wanted.SECRET:
        return [*request, say(f"It must be a {guide.shape(scene.setup)}.", "quiet")]
    first = prompt.wanted is e.Wanted.GUESS and not scene.side.turns
    return request + prose([guide.goal(scene.setup)], "quiet") if first else request


def _guidance(scene: Scene) -> Block:
    setup = scene.setup
    if scene.pause is Pause.COMPUTER:
        return [say("The computer is thinking.", "quiet")]
    if scene.wanted is not e.Wanted.GUESS or (scene.side.turns and not setup.grade):
        return []
    meaning = [*guide.parts(scene.side.breaks), *guide.scoring(setup)]
    waiting = len(scene.board.started.unfinished) if scene.board.started else 0
    others = [f"{counted(waiting, 'unfinished game')} at Home (Esc)."] if waiting else []
    if scene.board.started and scene.board.started.first:
        meaning += [f"{guide.what_to_type(setup)}, and press Enter. For help, press !."]
        others = ["Esc leads to the daily and the course."]
    return stacked(
        [[say(guide.goal(setup), "strong")], *([say(x, "quiet")] for x in (*meaning, *others))]
    )


def _noting(scene: Scene, draft: Draft) -> Block:
    noun = scene.rules.alphabet.noun
    if isinstance(draft.noting, InGrid):
        place = draft.noting.place
        how = f"Type a {noun} to note that it is not in place {place}, and again that it is."
    else:
        how = (
            f"Type a {noun} to cross it out, again to mark it in (+), and again as unsure (?). "
            "Space marks a tile. Go down to note places."
        )
    return [Text.assemble(("Notes: ", "accent"), (how, "quiet"))]


def entry_help(scene: Scene) -> str:
    """What an empty line of text says that it wants."""
    if scene.board.lesson:
        return "your answer"
    score = 'jots, or "yes"' if scene.rules.jots else "bulls cows: 1 0"
    return score if scene.prompt and scene.prompt.guess else "guess and score"


def _solving(scene: Scene) -> Block:
    lines = guide.solving_introduction(scene.setup) if scene.board.solving else []
    return [] if scene.side.turns else prose(lines, "quiet")


def _lesson(scene: Scene, lesson: e.Taught, typed: str) -> list[Block]:
    if not scene.board.asked:
        text = ([say(paragraph)] for paragraph in lesson.text)
        return [[say(lesson.title, "accent"), say(lesson.goal, "strong")], *text]
    if judged := next((each for each in scene.said if isinstance(each, e.Judged)), None):
        verdicts = {True: ("✓ Right!", "good"), False: ("✗ Not quite.", "alert")}
        skipped = (f"The answer is {judged.answer}.", "warm")
        verdict = skipped if judged.right is None else verdicts[judged.right]
        done = [say("Lesson done!", "good")] if scene.board.finale else []
        question = [say(scene.board.asked.question, "quiet")]
        return [[say(*verdict), say(judged.explanation)], done, question]
    choices = [
        clickable([say(f"▸ {x}", "accent") if x == typed else say(f"  {x}")], "answer", x)[0]
        for x in scene.board.asked.choices
    ]
    return [[say(scene.board.asked.question, "strong")], choices]
