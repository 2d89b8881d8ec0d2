// Running text: sentences, tables and examples.

import { drawButton } from "./actions.js";
import { drawSide } from "./board.js";
import { drawToCopy } from "./copying.js";
import { el, named } from "./dom.js";

/** @import { Act } from "./actions.js" */
/** @import { Action, Bars, Line, Look, Scene, Steps, Table, TableRow } from "./types.js" */
/** @typedef {Scene["talk"][number]} Block */
/**
 * What some blocks need: an example its look, and a line the action that it offers.
 * @typedef {{look?: Look, actions?: Action[], act?: Act}} Setting
 */

/**
 * @param {Line} line
 * @param {Setting} setting
 */
function drawLine({ text, ink, action: name }, { actions = [], act }) {
  const action = actions.find((each) => each.name === name);
  return el(`p.${ink}`, {}, el("span", {}, text), action && act && drawButton(action, act));
}

/** @param {TableRow} row */
function drawTableRow({ cells: [name, ...figures], rank, is_you }) {
  const place = rank > 0 && el("span.rank", {}, `${rank} `);
  const you = is_you && el("small", {}, " (you)");
  return el(
    is_you ? "tr.me" : "tr",
    {},
    el("th", { scope: "row" }, place, el("span.name", {}, named(name), you)),
    figures.map((figure) => el("td", {}, figure)),
  );
}

/** @param {Table} table */
function drawTable({ caption, headings, rows }) {
  const heads = headings.map((text) => el("th", { scope: "col" }, text));
  return el(
    "table",
    {},
    caption && el("caption", {}, caption),
    el("thead", {}, el("tr", {}, heads)),
    el("tbody", {}, rows.map(drawTableRow)),
  );
}

/** @param {Steps} block */
function drawSteps({ caption, steps }) {
  const items = steps.map((step) => el("li", {}, step.join(" ")));
  return el("div", {}, el("p.accent", {}, caption), el("ol.steps", {}, items));
}

/**
 * Draws a bar that is filled to a share of its length, between a label and a figure.
 * @param {string} label
 * @param {number} figure
 * @param {number} share From 0 to 1.
 */
function drawBar(label, figure, share, kind = "div.bar") {
  const filling = el("i");
  filling.style.width = `${100 * share}%`;
  const track = el("span.track", {}, filling);
  return el(kind, {}, el("span", {}, label), track, el("b", {}, String(figure)));
}

/** @param {Bars} bars */
function drawBars({ counts, latest }) {
  const most = Math.max(...Object.values(counts));
  const bars = Object.entries(counts).map(([guesses, games]) => {
    const kind = Number(guesses) === latest ? "div.bar.latest" : "div.bar";
    return drawBar(guesses, games, games / most, kind);
  });
  const spoken = Object.entries(counts).map(([guesses, games]) => `${games} in ${guesses}`);
  const label = `Games by their number of guesses: ${spoken.join(", ")}`;
  return el("div.bars", { role: "img", "aria-label": label }, bars);
}

/**
 * @param {Block} block
 * @param {Setting} setting
 */
export function drawBlock(block, setting) {
  switch (block.type) {
    case "Prose":
      return el("div.prose", {}, ...block.lines.map((line) => drawLine(line, setting)));
    case "Table":
      return drawTable(block);
    case "Steps":
      return drawSteps(block);
    case "Meter":
      return drawBar(block.label, block.share, block.share / 100, "div.bar.meter");
    case "Bars":
      return drawBars(block);
    case "ToCopy":
      return drawToCopy(block);
    case "Example": {
      const caption = block.caption && el("p", {}, block.caption);
      return el("div.example", {}, caption, setting.look && drawSide(setting.look, block.side));
    }
  }
}

/**
 * @param {Block[]} blocks
 * @param {Setting} setting
 */
export const drawBlocks = (blocks, setting = {}) => blocks.map((each) => drawBlock(each, setting));
