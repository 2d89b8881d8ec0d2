// How a game, a round or a match came out.

import { drawRecord } from "./board.js";
import { $, el, fill, paragraphs, whenChanged } from "./dom.js";
import { drawName } from "./room.js";
import { drawCode } from "./tiles.js";

function drawSecret(look, { secret, spelling, entry, meaning, entries }) {
  const written = entry ?? spelling ?? secret;
  const lines = entries ?? (meaning || written !== secret ? [{ entry: written, meaning }] : []);
  const drawEntry = ({ entry, meaning }) =>
    el("p.gloss", { translate: "no" }, el("bdi.word", {}, entry), meaning && el("bdi", {}, meaning));
  const heading = el("h3", {}, "The secret");
  return el("div.secret", {}, heading, drawCode(look, secret), lines.map(drawEntry));
}

const drawRank = ({ rank, points }) =>
  rank && el("span.rank", { "data-medal": points > 0 && rank }, `${rank} `);

function drawTable(caption, headings, players, name, cells) {
  const drawLine = (player) =>
    el(
      player.name === name ? "tr.me" : "tr",
      {},
      el("th", { scope: "row" }, drawRank(player), drawName(player.name, name)),
      cells(player).map((cell) => el("td", {}, String(cell))),
    );
  return el(
    "table",
    {},
    el("caption", {}, caption),
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        headings.map((text) => el("th", { scope: "col" }, text)),
      ),
    ),
    el("tbody", {}, players.map(drawLine)),
  );
}

function drawStandings({ round, rounds, players, ranks }, name) {
  const caption = round < rounds ? `Standings after round ${round}` : "Final standings";
  const ranked = players.map((player) => ({ ...player, rank: ranks[player.name] }));
  ranked.sort((a, b) => a.rank - b.rank);
  const cells = ({ solved, guesses, points }) => [solved ? guesses : guesses ? "missed" : "–", points];
  return drawTable(caption, ["Player", rounds > 1 ? "This round" : "Guesses", "Points"], ranked, name, cells);
}

function drawScore(caption, players, name) {
  const ordered = [...players].sort((a, b) => b.points - a.points);
  return drawTable(caption, ["Player", "Points"], ordered, name, ({ points }) => [points]);
}

function drawMatch(look, games, verdict, name) {
  const players = Object.entries(verdict.points).map(([player, points]) => ({
    name: player,
    points,
  }));
  return [
    el("h2", {}, verdict.say[0]),
    games.flatMap(({ end }) => paragraphs(end?.say)),
    drawScore("Final score", players, name),
  ];
}

function drawRound(look, end, standings, name) {
  // The sentences after the first tell the secret, which is drawn instead.
  const headline = (end ?? standings).say[0].match(/.*?[.!]|.*/)[0];
  const told = standings ?? end;
  return [
    el("h2", {}, headline),
    end?.true_form && el("p", {}, end.say[end.say.length - 1]),
    told.secret && drawSecret(look, told),
    standings && el("p", {}, standings.verdict.join(" ")),
    standings && drawHardWords(standings.hard_words),
    standings && drawStandings(standings, name),
  ];
}

function drawHardWords([heading, ...words]) {
  return heading && el("div", {}, el("h3", {}, heading), paragraphs(words));
}

export const showResult = whenChanged((look, games, standings, verdict, name) => {
  const end = games.find((game) => !game.match)?.end;
  const result = $("result");
  const appears = result.hidden;
  result.hidden = !(verdict || end || standings);
  if (result.hidden) return;
  const parts = verdict
    ? drawMatch(look, games, verdict, name)
    : drawRound(look, end, standings, name);
  fill(result, ...parts);
  result.classList.toggle("won", verdict ? verdict.winner === name : end?.outcome === "solved");
  if (appears) result.focus({ preventScroll: true });
});

/** It opens by itself only if the player has had no chance to read it. */
export const showEarlier = whenChanged((game, unbegun) => {
  $("earlier").hidden = !game;
  if (!game) return fill($("earlier"));
  const [outcome, ...more] = game.end.say;
  const summary = el("summary", {}, el("b", {}, "Previous round: "), outcome);
  fill($("earlier"), summary, drawRecord(game.look, game), paragraphs(more));
  $("earlier").open = game.unseen && unbegun;
});
