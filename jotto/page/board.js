// The rows. Feedback is a pair of counts beside a guess, so that it points at no place.

import { $, el, fill, named, speak, unseen, whenChanged } from "./dom.js";
import { drawCode, setWidth } from "./tiles.js";

/** @import { Look, Row, Side } from "./types.js" */

const LONGEST_SIDE_BY_SIDE = 7;

/** The rows that have been shown with their score, which do not make their entrance again. */
let shown = new Set();

/**
 * @param {Look} look
 * @param {Row} row
 */
function drawCounts(look, row) {
  return look.counts.map((kind, index) => {
    const count = row.counts[index];
    if (count === undefined) return el("span.count.open", {}, "?");
    return el(`span.count.${kind}`, { "data-count": count }, String(count));
  });
}

/**
 * @param {Look} look
 * @param {Side} side
 * @param {Row} row
 */
function drawRow(look, side, row) {
  const element = el(
    "li.row",
    {},
    el("span.number", {}, unseen("Row "), String(row.number)),
    drawCode(look, row, side.breaks),
    el("span.feedback", { "aria-hidden": "true" }, drawCounts(look, row)),
  );
  element.classList.toggle("solved", row.is_solved);
  element.classList.toggle("wrong", row.is_wrong);
  return element;
}

/**
 * Draws one codebreaker's rows under their headings.
 * @param {Look} look
 * @param {Side} side
 * @param {HTMLElement | null} heading
 */
export function drawSide(look, side, heading = null) {
  const legend = look.counts.map((kind) => el(`span.legend.${kind}`, {}, `${kind}s`));
  const rows = side.rows.map((row) => drawRow(look, side, row));
  const board = el(
    "section.board",
    {},
    el("div.row.heading", {}, heading, el("span.feedback", { "aria-hidden": "true" }, legend)),
    el("ol", { role: "list" }, rows),
    side.secret && el("div.row.secret", {}, el("span"), drawCode(look, side.secret, side.breaks)),
  );
  setWidth(board, side.rows[0]?.labels.length ?? look.length, side.breaks);
  return board;
}

/**
 * @param {Look} look
 * @param {Side} side
 * @param {string} you
 * @param {number[]} lit
 */
function drawBoard(look, side, you, lit) {
  const isOwn = !side.name || side.name === you;
  const heading = el(side.name ? "h2" : "h2.unseen", {}, isOwn ? "Your rows" : named(side.name));
  const board = drawSide(look, side, heading);
  board.classList.add(isOwn ? "own" : "rival");
  board.querySelectorAll("li").forEach((element, index) => {
    const row = side.rows[index];
    const isFresh = row.counts.length > 0 && !shown.has(nameOf(side, row));
    element.classList.toggle("fresh", isFresh);
    element.classList.toggle("lit", side.is_in_play && lit.includes(row.number));
    if (isFresh) speak(`${side.name} Row ${row.number}, ${row.spoken}`);
  });
  return board;
}

/**
 * @param {Side} side
 * @param {Row} row
 */
const nameOf = (side, row) => `${side.name} ${row.number} ${row.spoken}`;

export const showBoards = whenChanged(
  /**
   * @param {Look} look
   * @param {Side[]} sides
   * @param {string} you
   * @param {number[]} lit
   */
  (look, sides, you, lit) => {
    const hasBegun = sides.some((side) => side.rows.length || side.secret);
    fill($("boards"), hasBegun && sides.map((side) => drawBoard(look, side, you, lit)));
    $("boards").classList.toggle("race", sides.length > 1 && look.length <= LONGEST_SIDE_BY_SIDE);
    shown = new Set(sides.flatMap((side) => side.rows.map((row) => nameOf(side, row))));
  },
);
