// Running text: sentences, tables and examples.

import { drawButton } from "./actions.js";
import { drawSide } from "./board.js";
import { el, named } from "./dom.js";

/** @import { Send } from "./actions.js" */
/** @import { Action, Bars, Line, Look, Scene, Steps, Table, TableRow } from "./types.js" */
/** @typedef {Scene["talk"][number]} Block */
/**
 * What some blocks need: an example its look, and a line the action that it offers.
 * @typedef {{look?: Look, actions?: Action[], send?: Send}} Setting
 */

/**
 * @param {Line} line
 * @param {Setting} setting
 */
function drawLine({ text, ink, action: name }, { actions = [], send }) {
  const action = actions.find((each) => each.name === name);
  return el(`p.${ink}`, {}, el("span", {}, text), action && send && drawButton(action, send));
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
    el("caption", {}, caption),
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
 * @param {string} label
 * @param {number} value
 * @param {number} max
 */
const drawMeter = (label, value, max) =>
  el("label.meter", {}, label, el("meter", { value, max }), String(value));

/** @param {Bars} bars */
function drawBars({ counts }) {
  const most = Math.max(...Object.values(counts));
  const bars = Object.entries(counts).map(([guesses, games]) => drawMeter(guesses, games, most));
  return el("div", {}, bars);
}

/**
 * @param {Block} block
 * @param {Setting} setting
 */
function drawBlock(block, setting) {
  switch (block.type) {
    case "Prose":
      return el("div.prose", {}, ...block.lines.map((line) => drawLine(line, setting)));
    case "Table":
      return drawTable(block);
    case "Steps":
      return drawSteps(block);
    case "Meter":
      return drawMeter(block.label, block.share, 100);
    case "Bars":
      return drawBars(block);
    case "ToCopy":
      return el("div", {}, el("p.accent", {}, block.caption), el("pre", {}, block.text));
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
