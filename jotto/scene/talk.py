"""What is said beside the rows while a game goes on, the most pressing first."""

from jotto.engine import COMPUTER, Reason
from jotto.engine.rules import how_to_score
from jotto.english import counted
from jotto.play import events as e
from jotto.play.events import command_names
from jotto.scene import company
from jotto.scene.actions import offering
from jotto.scene.stage import Pause, Stage
from jotto.scene.values import Block, Ink, Line, Refusal, lines, prose
from jotto.ui import guide, hint_text, narration

OBJECTIONS = {
    Reason.LENGTH: "wrong length",
    Reason.REPEATS: "a repeat",
    Reason.NOT_A_WORD: "unknown",
    Reason.ALREADY_GUESSED: "played",
    Reason.CONTRADICTS: "no fit",
}
SHOWN_ELSEWHERE = (e.Notice.ONLY_THE_ANSWER, e.Notice.SEAT_CLAIMED)


def talk_of(stage: Stage) -> list[Block]:
    """Return all that there is to say, apart from a refusal and the clue."""
    board = stage.board
    if board.lesson:
        return [*_lesson(stage, board.lesson), *warnings(stage)]
    if stage.you and not board.started:
        return company.gathering(stage)
    remarks = [block for event in reversed(stage.said) for block in _remark(stage, event)]
    pressing = [
        *company.seat_claim(stage),
        *company.task(stage),
        *company.waiting(stage),
        *_request(stage),
        *remarks,
        *_race_news(stage),
        *warnings(stage),
    ]
    if board.solving and not stage.side.turns:
        first, *rest = guide.solving_introduction(stage.setup)
        return [*prose(first, ink=Ink.QUIET), *pressing, *prose(*rest, ink=Ink.QUIET)]
    if stage.you:
        return [*pressing, *company.terms(stage)] if pressing else _guidance(stage)
    return pressing or [*_challenge(stage), *_guidance(stage)]


def refusal_of(stage: Stage) -> Refusal | None:
    """Return why the last line was refused, if it was."""
    event = next((each for each in stage.latest if isinstance(each, e.Refused)), None)
    if not event:
        return None
    word = OBJECTIONS.get(event.reason, "") if event.input else ""
    return Refusal(event.cause, hint_text.remedy(stage.rules, event), word, event.rows)


def clue_of(stage: Stage) -> tuple[str, ...]:
    """Return what the player has been given to go on. A view keeps it in sight."""
    clue = stage.board.clue
    if not clue or stage.has_ended:
        return ()
    # A nudge that stands in for a missing meaning is the clue for the whole round.
    given = () if clue.meaning else stage.side.nudged
    letters = [f"{stage.rules.alphabet.mention(symbol)} is in it." for symbol in given]
    return hint_text.clue(clue), *letters


def warnings(stage: Stage) -> list[Block]:
    messages = (event.message for event in stage.said if isinstance(event, e.Warned))
    return prose(*messages, ink=Ink.WARM)


def _remark(stage: Stage, event: e.Event) -> list[Block]:
    """Return what to say about an event beside the rows, which may be nothing."""
    match event:
        case e.Scored(_, turn, breaker) if breaker == COMPUTER and event.left is not None:
            plays = f"The computer plays {stage.rules.alphabet.write(turn.guess)}"
            left = narration.secrets_left(event)
            return prose(f"{plays}: {left}." if left else f"{plays}.")
        case e.Scored():
            return prose(*narration.on_the_row(stage.board, event), ink=Ink.WARM)
        case e.Noted(notice) if notice in SHOWN_ELSEWHERE:
            return []
        case e.Nudged() if stage.board.clue and not stage.board.clue.meaning:
            return []
        case e.Warned():
            return []
        case e.Conflicted():
            return prose(hint_text.conflict(stage.setup, event), ink=Ink.ALERT)
    said = narration.sentences(stage.setup, event, stage.update.saved)
    if not (said and isinstance(event, e.Hinted | e.Explained | e.Nudged)):
        return prose(*said)
    conclusion, *reasons = said
    on_offer = command_names(stage.update.commands)
    return lines(
        offering(conclusion, Ink.STRONG, on_offer), offering(" ".join(reasons), Ink.PLAIN, on_offer)
    )


def _race_news(stage: Stage) -> list[Block]:
    if not (stage.board.race and stage.board.endings and stage.prompt):
        return []
    verdict = narration.verdict(stage.rules, stage.board.endings[-1])
    return prose(*verdict, "" if stage.wanted else narration.LAST_GUESS, ink=Ink.WARM)


def _request(stage: Stage) -> list[Block]:
    """Say whose turn it is in a match. Anywhere else, the row in play says it all."""
    prompt = stage.prompt
    rules = stage.rules
    if not prompt or prompt.wanted is e.Wanted.NOTHING:
        return []
    if not prompt.player:  # Only a match names its players.
        return []
    if prompt.wanted is e.Wanted.FEEDBACK:
        guess = rules.alphabet.write(prompt.guess or "")
        return prose(f"{prompt.player}, score {guess}: {how_to_score(rules)}.", ink=Ink.STRONG)
    detail = ""
    if prompt.wanted is e.Wanted.SECRET:
        detail = f"It must be a {guide.shape(stage.setup)}."
    elif prompt.wanted is e.Wanted.GUESS and not stage.side.turns:
        detail = guide.goal(stage.setup)
    return lines(Line(f"{narration.request(prompt, rules)}.", Ink.STRONG), Line(detail, Ink.QUIET))


def _challenge(stage: Stage) -> list[Block]:
    """Introduce a challenge, until the first guess. After that the heading is enough."""
    started = stage.board.started
    if not (started and started.challenge) or stage.side.turns:
        return []
    return prose(*narration.challenge_introduction(started.challenge), ink=Ink.WARM)


def _guidance(stage: Stage) -> list[Block]:
    """Say what to do, before the first guess."""
    setup = stage.setup
    started = stage.board.started
    if stage.pause is Pause.COMPUTER:
        return prose("The computer is thinking.", ink=Ink.QUIET)
    if stage.wanted is not e.Wanted.GUESS or (stage.side.turns and not setup.grade):
        return []
    blocks = prose(guide.goal(setup), ink=Ink.STRONG)
    for sentence in *guide.parts(stage.side.breaks), *guide.scoring(setup):
        blocks += prose(sentence, ink=Ink.QUIET)
    if started and started.first:
        typing = f"{guide.what_to_type(setup)}, and press Enter. Help is there if you want it."
        blocks += lines(Line(typing, Ink.QUIET, ":hint"))
        others = "Other games" if started.day else "The daily"
        blocks += lines(Line(f"{others} and the course are at Home.", Ink.QUIET, "home"))
    elif started and started.unfinished:
        waiting = f"{counted(len(started.unfinished), 'unfinished game')} at Home."
        blocks += lines(Line(waiting, Ink.QUIET, "home"))
    return blocks


def _lesson(stage: Stage, lesson: e.Taught) -> list[Block]:
    """Return a lesson's introduction, its current question, or the verdict on an answer."""
    asked = stage.board.asked
    if not asked:
        heading = lines(Line(lesson.title, Ink.ACCENT), Line(lesson.goal, Ink.STRONG))
        return [*heading, *(block for text in lesson.text for block in prose(text))]
    judged = next((each for each in stage.said if isinstance(each, e.Judged)), None)
    if not judged:
        return prose(asked.question, ink=Ink.STRONG)
    verdicts = {
        True: Line("✓ Right!", Ink.GOOD),
        False: Line("✗ Not quite.", Ink.ALERT),
        None: Line(f"The answer is {judged.answer}.", Ink.WARM),
    }
    blocks = lines(verdicts[judged.right], Line(judged.explanation))
    if stage.board.finale:
        blocks += prose("Lesson done!", ink=Ink.GOOD)
    return blocks + prose(asked.question, ink=Ink.QUIET)
