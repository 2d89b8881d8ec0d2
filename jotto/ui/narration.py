"""Events in sentences, which every view shares."""

from jotto.engine import Outcome, Rules
from jotto.engine.rules import how_to_score
from jotto.english import counted, listed, quote
from jotto.links import LinkKind, Venue
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.board import Board
from jotto.play.events import Ended, MatchEnded, Notice, Progress, Prompt, Standing, Started, Wanted
from jotto.records import Attempt, Challenge
from jotto.ui import guide, hint_text, offers, rooms, sharing
from jotto.ui.terminal import table
from jotto.words.glosses import Gloss

ANAGRAM = "That is an anagram of the secret: all are right, but not in this order."
LAST_GUESS = "The other side has one last guess."
NOTICES = {
    Notice.ASSIST_ON: "The assist is on, which counts as a hint.",
    Notice.ASSIST_OFF: "The assist is off.",
    Notice.DISPUTED: "The scoring is disputed. If every row is right, that is giving up.",
    Notice.NOTHING_FITS: "No secret fits these rows, so one of them was scored wrongly.",
    Notice.NO_DICTIONARY: "The dictionary {dictionary} is not here, so any letters are a guess.",
    Notice.FUTURE_DAILY: "That day has not come, so this game counts for no streak or statistics.",
    Notice.STUDY_AFRESH: "You had found every word, so this starts afresh.",
    Notice.ONLY_THE_ANSWER: "All that is left to tell is the secret. For that, type :hint guess.",
    Notice.PUZZLE_RETURNS: "You missed this one before. It does not move your rating.",
    Notice.HINT_COSTS: "A hint counts as a miss, and costs {points}. To have one, ask again.",
    Notice.UNRATED: "Only the usual rules are rated, so this puzzle does not move your rating.",
    Notice.OPTIONS_WAIT: "This word keeps the rules that it began with. Yours apply from the next.",
    Notice.SEAT_CLAIMED: "Somebody wants your rival's seat. If it is them, type :release",
    Notice.SEAT_RELEASED: "Your rival can now take their seat, with its rows and points.",
    Notice.SEAT_KEPT: "The seat stays where it is.",
    Notice.SECRET_WAITS: "Your round is over. You will see the secret when it ends for everyone.",
}


def sentences(setup: Setup, event: e.Event, saved: bool) -> list[str]:
    """Return what to say of an event. `saved` says whether the game can be come back to."""
    rules = setup.rules
    match event:
        case e.Solving():
            return guide.solving_introduction(setup)
        case e.Guessed(_, guess, breaker):
            return [f"{breaker} guesses {rules.alphabet.write(guess)}. Type {how_to_score(rules)}."]
        case e.Revealing(maker):
            return [f"The round is over once {maker} reveals the secret."]
        case e.Noted():
            return [note(setup, event)]
        case e.Ended():
            return closing(setup, event, saved)
        case e.MatchEnded(standing):
            review = [offers.review_of(standing.id).as_a_command] if saved else []
            return [match_verdict(event), *review]
        case e.StudyEnded():
            return study_verdict(event)
        case e.Paused():
            return [*another_look(event.missed), *_farewell(event, saved)]
    return _lesson(event) or _room(rules, event) or hint_text.sentences(setup, event)


def _room(rules: Rules, event: e.Event) -> list[str]:
    match event:
        case e.Gathered():
            return [rooms.state(event)]
        case e.RoundEnded():
            hardest = rooms.hardest(event) if event.round == event.rounds else []
            return [*round_secret(rules, event), *rooms.verdict(event), *hardest]
    return []


def round_secret(rules: Rules, event: e.RoundEnded) -> list[str]:
    spelling = event.gloss.spelling or rules.alphabet.write(event.secret)
    over = f"{rooms.round_name(event)} is over. {secret_was(rules, spelling)}"
    return [over, *gloss(spelling, event.gloss)]


def secret_was(rules: Rules, spelling: str) -> str:
    pegs = ", ".join(map(rules.alphabet.name, spelling)) if rules.alphabet.names else ""
    return f"The secret was {spelling}{pegs and f' ({pegs})'}."


def _lesson(event: e.Event) -> list[str]:
    match event:
        case e.Taught(_, _, title, goal, text):
            return [f"{title}. {goal}", *(line for paragraph in text for line in ("", paragraph))]
        case e.Asked(question=question):
            return [question]
        case e.Judged(right, explanation, answer):
            verdicts = {True: "Right!", False: "Not quite.", None: f"The answer is {answer}."}
            return [f"{verdicts[right]} {explanation}"]
        case e.LessonEnded():
            return ["", f"Lesson done! {offers.after_a_lesson(event).as_a_command}"]
    return []


def points(result: e.RoundResult) -> str:
    """Say how a round's score came about."""
    maker = result.maker
    breaker = result.breaker
    earned = result.points
    if result.spoiled:
        return f"{breaker} gets {counted(earned[breaker], 'point')} for {maker}'s mistake."
    gets = f"{maker} gets {counted(earned[maker], 'point')}"
    if result.solved:
        return f"{gets}, one for each guess that {breaker} needed."
    return f"{gets}, one for each row allowed and one because the code was not broken."


def secrets_left(event: e.Scored) -> str:
    if event.left is None or event.turn.solved:
        return ""
    return f"{counted(event.left, 'secret')} left"


def on_the_row(board: Board, event: e.Scored) -> list[str]:
    """Say what needs saying of a score."""
    if event.anagram:
        return [ANAGRAM]
    is_new = board.started and board.started.first and event.row <= guide.FIRST_ROWS
    return [guide.reading(board.rules, event.turn)] if is_new and not event.turn.solved else []


def rated_heading(rated: e.Rated) -> str:
    text = (
        f"Your rating is {rated.rating}. This puzzle's computed difficulty is {rated.difficulty}."
    )
    if rated.stake:
        text += f" A hint or a wrong answer costs {counted(rated.stake, 'point')}."
    return text


def new_rating(event: Ended, rated: e.Rated) -> str:
    """Say what a puzzle has done to the rating and, if it was solved and still lost points, why."""
    if not rated.change:
        return f"Your rating stays {rated.rating}."
    text = f"Your rating is now {rated.rating} ({rated.change:+})"
    if rated.change < 0 and event.outcome is Outcome.SOLVED:
        cause = "a wrong answer" if event.guesses > 1 else "a hint"
        return f"{text}, since {cause} counts as a miss."
    return f"{text}."


def daily_lines(daily: e.DailyStanding) -> list[str]:
    """Say how long the streak is, and when the next daily comes."""
    streak = [f"Streak: {counted(daily.streak, 'day')}."] if daily.streak else []
    if daily.is_out:
        return [*streak, "Today's daily is waiting."]
    return [*streak, f"The next daily comes at midnight, for {daily.next_day:%A} {daily.next_day}."]


def note(setup: Setup, event: e.Noted) -> str:
    details = {
        "dictionary": quote(setup.dictionary or ""),
        "points": counted(event.number, "point"),
    }
    return NOTICES[event.notice].format_map(details)


def round_heading(event: Started, standing: Standing) -> str:
    roles = f"{event.maker} makes the code and {event.breaker} breaks it."
    return f"{'Race' if standing.match.race else match_round(standing)}: {roles}"


def match_round(standing: Standing) -> str:
    """Name the round that a match is in, such as "Round 1 of 2, replayed"."""
    again = ", replayed" if standing.results and standing.results[-1].spoiled else ""
    return f"Round {standing.number} of {standing.match.rounds}{again}"


def unfinished(ids: tuple[str, ...]) -> str:
    latest = "the latest" if len(ids) > 1 else "it"
    return f"You have {counted(len(ids), 'unfinished game')}. For {latest}: jotto resume {ids[0]}"


def request(prompt: Prompt, rules: Rules, *, puzzle: bool = False) -> str:
    """Say what a prompt asks for, in a few words."""
    if prompt.wanted is Wanted.NOTHING:
        return f"Waiting for {prompt.player}" if prompt.player else "Waiting"
    who = f"{prompt.player}, " if prompt.player else ""
    of = f" of {rules.limit}" if rules.limit else ""
    row = "one last guess to draw" if prompt.to_draw else f"guess {prompt.row}{of}"
    counts = "jots" if rules.jots else "bulls and cows"
    guess = rules.alphabet.write(prompt.guess or "")
    text = {
        Wanted.GUESS: "your answer" if puzzle else row,
        Wanted.FEEDBACK: f"{counts} for {guess}",
        Wanted.TURN: f"{counts} for {guess}" if prompt.guess else "correction",
        Wanted.SECRET: "type your secret (it stays hidden)",
        Wanted.SECRET_AGAIN: "type it once more",
        Wanted.ANSWER: "your answer",
        Wanted.REVEAL: "reveal your secret",
    }[prompt.wanted]
    return who + text if who else text[0].upper() + text[1:]


def gloss(word: str, found: Gloss) -> list[str]:
    """Return a line such as "der Hund: dog" for each entry that says more than the word."""
    meanings: dict[str, list[str]] = {}
    for text, meaning in found.written_out(word):
        meanings.setdefault(text, []).extend(filter(None, [meaning]))
    if not found.meaning:
        return [] if [*meanings] == [word] else [f"It is written {listed(meanings, 'or')}."]
    return [f"{text}: {'; '.join(own)}" if own else text for text, own in meanings.items()]


def study_heading(event: Started, progress: Progress) -> str:
    return f"Found {progress.done:,} of {progress.total:,}. {guide.goal(event.briefing.setup)}"


def study_verdict(event: e.StudyEnded) -> list[str]:
    done, total = event.progress
    verdict = f"That is enough for now: you have found {done:,} of {total:,}."
    if done == total:
        verdict = f"You have found every word: {total:,} of {total:,}!"
    when = [f"The next are due on {event.next_due:%A} {event.next_due}."] if event.next_due else []
    when = ["The words that you missed are still due."] if done < total else when
    return [verdict, *another_look(event.missed), *when]


def another_look(missed: e.Glossed) -> list[str]:
    lines = [
        line
        for word, found in missed
        for line in (gloss(word, found) if found.meaning else [found.spelling or word])
    ]
    return ["Worth another look:", *(f"  {line}" for line in lines)] if lines else []


def verdict(rules: Rules, event: Ended) -> list[str]:
    """Say how a game ended, what the secret means, and what follows from the result."""
    spelling = event.gloss.spelling or event.secret or ""
    lines = [*_outcome(rules, event, secret_was(rules, spelling)), *gloss(spelling, event.gloss)]
    if event.true_form:
        lines.append(f"Mind how it is written: {event.true_form}")
    if event.returns:
        lines.append("This word will come back.")
    if event.rated:
        lines.append(new_rating(event, event.rated))
    if event.daily:
        lines.append(" ".join(daily_lines(event.daily)))
    return lines


def _outcome(rules: Rules, event: Ended, secret: str) -> list[str]:
    """Say how a game ended. `secret` is the sentence that names the secret."""
    guesses = counted(event.guesses, "try" if event.solution else "guess")
    if event.spoiled:
        cause = secret if event.secret else f"{event.maker} had no legal secret."
        return [cause, *_corrections(rules, event)]
    if event.overtaken and not event.breaker:
        return [f"The round ended before you found it. {secret}"]
    if event.overtaken:
        return [f"The race ended before {event.breaker} found it. {secret}"]
    if event.progress and event.outcome is Outcome.GAVE_UP:
        return [secret]  # Not knowing a word yet is no defeat.
    if not event.breaker:
        opening = {
            Outcome.SOLVED: _solved(event, guesses),
            Outcome.OUT_OF_GUESSES: "Out of guesses.",
            Outcome.GAVE_UP: f"You gave up after {guesses}." if event.guesses else "You gave up.",
        }
    else:
        opening = {
            Outcome.SOLVED: f"{event.breaker} solved it in {guesses}.",
            Outcome.OUT_OF_GUESSES: f"{event.breaker} did not find it in {guesses}.",
            Outcome.GAVE_UP: f"{event.breaker} gave up after {guesses}.",
        }
    checked = " Every row was scored correctly." if event.checked and event.turns else ""
    return [f"{opening[event.outcome]} {secret}{checked}"]


def _solved(event: Ended, guesses: str) -> str:
    if event.slips:
        return f"Solved in {guesses}, after a misspelling."
    if event.solution and event.guesses == 1:
        return "Solved with a hint." if event.hinted else "Solved at the first try!"
    return f"Solved in {guesses}!"


def _corrections(rules: Rules, event: Ended) -> list[str]:
    describe = rules.describe
    write = rules.alphabet.write
    lines = [
        f"Row {row}: {write(event.turns[row - 1].guess)} was scored "
        f"{describe(event.turns[row - 1].feedback)}; the right score is {describe(right)}."
        for row, right in event.corrections.items()
    ]
    return [*lines, "The round is replayed."]


def scoreboard(standing: Standing) -> list[str]:
    players = standing.match.players
    rows: list[list[object]] = []
    for result in standing.results:
        earned = [result.points[player] for player in players]
        rows.append([result.number, result.breaker, result.rows, _result_word(result), *earned])
    rows.append(["Total", "", "", "", *(standing.points[player] for player in players)])
    return table(["Round", "Breaker", "Rows", "Result", *players], rows)


def _result_word(result: e.RoundResult) -> str:
    if result.spoiled:
        return "spoiled"
    return "solved" if result.solved else "unsolved"


def match_verdict(event: MatchEnded) -> str:
    kind = "race" if event.standing.match.race else "match"
    high, low = sorted(event.standing.points.values(), reverse=True)
    points = "" if event.standing.match.race else f", {high} to {low}"
    return (
        f"{event.winner} wins the {kind}{points}."
        if event.winner
        else f"The {kind} is drawn{points}."
    )


def closing(setup: Setup, event: Ended, saved: bool) -> list[str]:
    """Return the last word on a game. A round or a studied word has more to come."""
    alone = not (event.standing or event.progress)
    lines = verdict(setup.rules, event)
    if event.standing and event.standing.results:
        lines.append(points(event.standing.results[-1]))
    if event.solution and event.outcome is not Outcome.SOLVED:
        lines += ["", *hint_text.numbered(event.solution)]
    elif alone and saved and event.turns:
        lines.append(offers.review_of(event.id, is_a_puzzle=bool(event.solution)).as_a_command)
    lines += [offer.as_a_command for offer in offers.after_a_first_game(event)]
    is_shared = alone and not event.rated and (event.guesses or event.day)
    if is_shared and (share := sharing.result_lines(setup, event)):
        lines += ["", *share]
    if reply := reply_lines(event.challenge, event.reply, event.venue):
        lines += ["", *reply]
    return lines


def _farewell(event: e.Paused, saved: bool) -> list[str]:
    if event.saved_guesses is None:
        return ["Stopped, and not saved."] if event.id else []
    kept = f"{event.saved_guesses} of its {counted(event.guesses, 'guess')}"
    if event.saved_guesses == event.guesses:
        kept = "every guess, but not what came after"
    return [f"Saved{'' if saved else f' with {kept}'}. To continue: jotto resume {event.id}"]


AGAIN = "Its secret may be known here already, so this is no first try, and the reply says so."


def challenge_label(challenge: Challenge) -> str:
    """Name a challenge: "challenge from Ann"."""
    return f"challenge from {challenge.sender}" if challenge.sender else "challenge"


def challenge_notes(challenge: Challenge, *, friends: bool) -> list[str]:
    """Say what a list of games says of one."""
    player = challenge.player or ("a friend" if friends else "")
    notes = [challenge_label(challenge)]
    if player:
        notes.append(f"played by {player}")
    if challenge.attempt is Attempt.AGAIN:
        notes.append("second try")
    return notes


def challenge_introduction(challenge: Challenge) -> list[str]:
    opening = (
        f"A challenge from {challenge.sender or 'a friend'}. It ends with a code to send back."
    )
    return [opening, AGAIN] if challenge.attempt is Attempt.AGAIN else [opening]


def reply_lines(challenge: Challenge | None, code: str, venue: Venue) -> list[str]:
    """Say how to send a reply. Its command and its link each have a line, to be copied."""
    if not (challenge and code):
        return []
    to_send = sharing.code_lines(LinkKind.REPLY, code, venue)
    return [*unsigned_reply(challenge, venue), reply_request(challenge), *to_send]


def reply_request(challenge: Challenge) -> str:
    return f"To show {challenge.sender or 'your friend'} how it went, send this:"


def unsigned_reply(challenge: Challenge, venue: Venue) -> list[str]:
    """Tell a player whose reply has no name how to sign the next."""
    if challenge.player:
        return []
    how = "add --name NAME, or put one" if venue.has_shell else "put one"
    return [f"Your reply has no name. To sign the next, {how} in the settings."]
