// All that the page knows, as the host's events have told it.

export const EMPTY = {
  room: null,
  look: null,
  /** One game, or the two of a race. */
  games: [],
  /** The end of a match's last round, which the next round follows at once. */
  earlier: null,
  standings: null,
  verdict: null,
  prompt: { wanted: "nothing", row: 0, label: "" },
  commands: [],
};

export function updated(state, { events, prompt, commands }) {
  return { ...events.reduce(after, state), prompt, commands };
}

function after(state, event) {
  const change = (changes) => withGame(state, event.breaker, changes);
  switch (event.event) {
    case "room":
      return { ...state, room: event, look: lookOf(event) ?? state.look };
    case "start":
      return { ...started(state, event), look: lookOf(event) ?? state.look };
    case "guess":
      return change(() => ({ unscored: event }));
    case "feedback":
      return change(({ turns }) => ({
        turns: [...turns.slice(0, event.turn - 1), event],
        unscored: null,
      }));
    case "board":
      return change(() => ({ turns: event.turns }));
    case "marks":
      return change(() => ({ marks: { ...event.marks, ...event.proven } }));
    case "end":
      return change(() => ({ end: event, unscored: null }));
    case "standings":
      return { ...state, standings: event };
    case "match-end":
      return { ...state, verdict: event };
    default:
      return state;
  }
}

function lookOf({ tiles, keyboard, length, jots, phrases, guide, example }) {
  return tiles && { tiles, keyboard, length, jots, phrases, guide, example };
}

function started(state, { id, match, round, breaker, turns, parts, say }) {
  const game = { id, match, round, breaker, turns, parts, heading: say[0], marks: {} };
  const alongside = (other) => match && other.round === round && other.breaker !== breaker;
  const kept = state.games.filter(alongside);
  const earlier = match && !kept.length ? state.games.find(({ end }) => end)?.end : null;
  return { ...state, games: [...kept, game], earlier, standings: null };
}

function withGame(state, breaker, changes) {
  const meant = (game) => !breaker || !game.breaker || game.breaker === breaker;
  const games = state.games.map((game) => (meant(game) ? { ...game, ...changes(game) } : game));
  return { ...state, games };
}

export const isOwn = (game, name) => !game.match || game.breaker === name;

/** Names the round, since a line that was typed in one must not be played in the next. */
export const stage = ({ room, games }) => `${room?.round} ${games.map(({ id }) => id)}`;
