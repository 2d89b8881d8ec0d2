// Who is here, how far they have got, and the wait for the start.

import { drawExample } from "./board.js";
import { $, counted, el, fill, paragraphs, unseen, whenChanged, write } from "./dom.js";

const MOST_DOTS = 12;

function describe({ guesses, solved, finished, present }) {
  if (solved) return ["✓", `solved in ${counted(guesses, "guess", "guesses")}`];
  if (finished) return ["✕", "did not solve it"];
  return present ? ["", counted(guesses, "guess", "guesses")] : ["…", "away"];
}

export const drawName = (player, name) =>
  el("span.name", {}, el("bdi", { translate: "no" }, player), player === name && el("small", {}, " (you)"));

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

function headcount({ phase, rounds, present, done, seated }) {
  if (phase === "gathering") return `${present} here`;
  return rounds ? `${done} of ${seated} done` : "Score";
}

export function showPlayers(room, name) {
  write($("count"), headcount(room));
  fill(
    $("players"),
    room.players.map((player) => drawPlayer(player, room, name)),
  );
}

/** A match's heading is such as "Round 1 of 2: Ann makes the code and Bo breaks it." */
export function title({ room, games }) {
  if (games[0]?.match) return games[0].heading.split(":")[0];
  return room.round && room.rounds > 1 ? `Round ${room.round} of ${room.rounds}` : "jotto";
}

/** In a match the prompt says whose move it is, and the room says if they are away. */
export function waitingFor({ room, games, prompt }) {
  const bothHere = games[0]?.match && room.players.every(({ present }) => present);
  return bothHere ? `${prompt.label}…` : room.say.join(" ");
}

export const drawGuide = (look) => [...paragraphs(look.guide), drawExample(look)];

export const showLobby = whenChanged((open, look, name) => {
  $("lobby").hidden = !open;
  write($("greeted"), name);
  fill($("lobby-guide"), open && drawGuide(look));
});
