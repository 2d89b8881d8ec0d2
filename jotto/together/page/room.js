// Who is here, how far they have got, and the wait for the start.

import { $, counted, el, fill, paragraphs, unseen, whenChanged, write } from "./dom.js";

const MOST_DOTS = 12;

function describe({ guesses, solved, finished, present }) {
  if (solved) return ["✓", `solved in ${counted(guesses, "guess", "guesses")}`];
  if (finished) return ["✕", "did not solve it"];
  return present ? ["", counted(guesses, "guess", "guesses")] : ["…", "away"];
}

export const drawName = (player, name) =>
  el("span.name", {}, el("bdi", {}, player), player === name && el("small", {}, " (you)"));

function drawPlayer(player, { phase, rounds }, name) {
  const [sign, progress] = describe(player);
  const inMatch = !rounds;
  const points = counted(player.points, "point");
  const detail = inMatch ? `${points}${player.present ? "" : ", away"}` : progress;
  const dots = Array.from({ length: Math.min(player.guesses, MOST_DOTS) }, () => el("i"));
  const item = el(
    "li",
    {},
    drawName(player.name, name),
    phase !== "gathering" && [
      el("span.dots", { "aria-hidden": true }, !inMatch && dots),
      el("span.tally", { "aria-hidden": true }, inMatch ? detail : `${sign} ${player.guesses}`),
      unseen(detail),
    ],
  );
  item.classList.toggle("solved", player.solved && !inMatch);
  item.classList.toggle("away", !player.present);
  item.classList.toggle("me", player.name === name);
  return item;
}

function headcount({ phase, rounds, present, done }) {
  if (phase === "gathering") return `${present} here`;
  return rounds ? `${done} of ${Math.max(present, done)} done` : "Score";
}

export function showPlayers(room, name) {
  write($("count"), headcount(room));
  fill($("players"), room.players.map((player) => drawPlayer(player, room, name)));
}

export function title({ room, games }) {
  if (room.phase === "gathering") return "jotto";
  if (room.rounds) return room.rounds > 1 ? `Round ${room.round} of ${room.rounds}` : "jotto";
  return games.length > 1 ? "Race" : `Round ${games[0]?.round ?? 1}`;
}

export const showLobby = whenChanged((open, guide, name, waiting) => {
  $("lobby").hidden = !open;
  fill(
    $("lobby"),
    el("div.pulse", { "aria-hidden": true }, el("i"), el("i"), el("i")),
    el("h2", {}, "You’re in, ", el("bdi", {}, name), "!"),
    el("p.quiet", {}, waiting),
    el("div.card", {}, el("h3", {}, "How to play"), drawGuide(guide)),
  );
});

/** The host sets the lines of an example in from the margin. */
export const drawGuide = (guide) =>
  paragraphs(guide).map((line) => {
    line.classList.toggle("example", line.textContent.startsWith(" "));
    return line;
  });
