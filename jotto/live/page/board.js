// The rows. Feedback is a pair of counts beside a guess, so that it points at no place.

import { $, counted, el, fill, unseen, whenChanged } from "./dom.js";
import { isOwn, marksOf } from "./state.js";
import { drawCode, setWidth } from "./tiles.js";

export const kindsOfCount = ({ jots }) => (jots ? ["jot"] : ["bull", "cow"]);

/** The rows that have been shown, which do not make their entrance again. */
let seen = new Set();

function drawCount(kind, count) {
  const attributes = { role: "img", "aria-label": counted(count, kind), "data-count": count };
  return el(`span.count.${kind}`, attributes, String(count));
}

function drawRow(look, game, turn) {
  const scored = turn !== game.unscored;
  const counts = kindsOfCount(look).map((kind) =>
    scored
      ? drawCount(kind, turn[`${kind}s`])
      : el("span.count.open", { "aria-hidden": true }, "?"),
  );
  const row = el(
    "li.row",
    {},
    el("span.number", {}, unseen("Row "), String(turn.turn)),
    drawCode(look, turn.guess, !game.end && marksOf(game), game.end ? [] : game.places),
    el("span.feedback", {}, counts, !scored && unseen("not scored yet")),
  );
  row.classList.toggle("solved", Boolean(turn.solved));
  row.classList.toggle("wrong", Boolean(game.end?.corrections?.some((x) => x.turn === turn.turn)));
  row.classList.toggle("fresh", scored && !seen.has(`${game.id} ${turn.turn}`));
  return row;
}

function drawBoard(look, game, name, headed = false) {
  const own = isOwn(game, name);
  const turns = [...game.turns, ...(game.unscored ? [game.unscored] : [])];
  const owner = own ? ["Your rows"] : [el("bdi", { translate: "no" }, game.breaker), "’s rows"];
  const legend = kindsOfCount(look).map((kind) => el(`span.legend.${kind}`, {}, `${kind}s`));
  return el(
    `section.board.${own ? "own" : "rival"}`,
    { hidden: !(turns.length || headed) && "" },
    el(
      "div.row.heading",
      {},
      el(game.match ? "h2" : "h2.unseen", {}, owner),
      el("span.feedback", { "aria-hidden": true }, legend),
    ),
    el(
      "ol",
      { role: "list" },
      turns.map((turn) => drawRow(look, game, turn)),
    ),
  );
}

/** Rows that are only to be read. */
export function drawRecord(look, game) {
  const board = drawBoard(look, { ...game, match: null }, "");
  board.className = "board";
  board.querySelector("h2").remove();
  for (const row of board.querySelectorAll(".fresh")) row.classList.remove("fresh");
  setWidth(board, look);
  return board;
}

export function drawExample(rules) {
  const { secret, turns } = rules.example;
  const look = { ...rules, length: [...secret].length };
  const rows = drawRecord(look, { turns });
  return el("div.example", {}, el("p", {}, "If the secret were"), drawCode(look, secret), rows);
}

export const showBoards = whenChanged((look, games, name) => {
  // One's own rows come last, next to the row that is being typed.
  const ordered = [...games].sort((a, b) => isOwn(a, name) - isOwn(b, name));
  fill(
    $("boards"),
    ordered.map((game) => drawBoard(look, game, name, ordered[0].turns.length > 0)),
  );
  seen = new Set(games.flatMap(({ id, turns }) => turns.map(({ turn }) => `${id} ${turn}`)));
});
