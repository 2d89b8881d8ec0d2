// All that the page knows, as the host's events have told it.

export const EMPTY = {
  stage: 0,
  room: null,
  look: null,
  /** One game, or the two of a race. */
  games: [],
  /** The game of the round before. */
  earlier: null,
  standings: null,
  verdict: null,
  prompt: { wanted: "nothing", row: 0, label: "" },
  commands: [],
};

export function updated(state, { events, prompt, commands }, stage) {
  const next = { ...events.reduce(after, state), prompt, commands, stage };
  // A round that ends in the same breath as the next begins has not been seen.
  const isNew = next.earlier && next.earlier.id !== state.earlier?.id;
  if (isNew) next.earlier = { ...next.earlier, unseen: events.includes(next.earlier.end) };
  return next;
}

function after(state, event) {
  const change = (changes) => withGame(state, event.breaker, changes);
  switch (event.event) {
    case "room":
      return { ...state, room: event, look: state.games.length ? state.look : lookOf(event) };
    case "start":
      return started(state, event);
    case "clue":
    case "nudge":
      return change(({ clue }) => ({ clue: [...clue, ...event.say] }));
    case "guess":
      return change(() => ({ unscored: event }));
    case "feedback":
      return change(({ turns, out }) => ({
        turns: [...turns.slice(0, event.turn - 1), event],
        out: out + event.out,
        unscored: null,
      }));
    case "board":
      return change(() => ({ turns: event.turns }));
    case "marks":
      return change(() => ({ marks: event.marks, places: event.places }));
    case "end":
      return change(() => ({ end: event, unscored: null }));
    case "standings":
      return { ...state, standings: event };
    case "match-end": {
      const players = state.room.players.map((x) => ({ ...x, points: event.points[x.name] }));
      return { ...state, verdict: event, room: { ...state.room, players } };
    }
    default:
      return state;
  }
}

function lookOf({ tiles, keyboard, length, jots, phrases, guide, giving_up, example }) {
  return { tiles, keyboard, length, jots, phrases, guide, givingUp: giving_up, example };
}

function started(state, event) {
  const { id, match, round, breaker, turns, parts, tasks, out, say } = event;
  const look = lookOf(event);
  const game = { id, match, round, breaker, turns, parts, tasks, out, look, heading: say[0] };
  const alongside = (other) => match && other.round === round && other.breaker !== breaker;
  const kept = state.games.filter(alongside);
  const ended = !kept.length && state.games.find(({ end }) => end);
  const games = [...kept, { ...game, marks: {}, places: [], clue: [] }];
  return { ...state, look, games, earlier: ended || state.earlier, standings: null };
}

function withGame(state, breaker, changes) {
  const meant = (game) => !breaker || !game.breaker || game.breaker === breaker;
  const games = state.games.map((game) => (meant(game) ? { ...game, ...changes(game) } : game));
  return { ...state, games };
}

export const isOwn = (game, name) => !game.match || game.breaker === name;

/** The player's own, and those of the symbols that the host says a row has shown to be out. */
export const marksOf = ({ marks, out = "" }) => ({
  ...marks,
  ...Object.fromEntries([...out].map((symbol) => [symbol, "out"])),
});
