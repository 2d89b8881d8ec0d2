// The parts of a page that are read: headed sections, and the figures in them.

import { drawBlock } from "../blocks.js";
import { button, el, named, unseen } from "../dom.js";

/** @import { Calendar, Facts, Marks, QrCode, Section, Trend } from "../types.js" */

const MOST_COLUMNS = 40;
const QUIET_ZONE = 4;
const PIXELS_A_SQUARE = 8;
/** @type {Record<string, string>} */
const SIGNS = { known: "✓", learning: "~", missed: "✕" };

/** @param {Facts} facts */
export function drawFacts({ pairs }) {
  const rows = pairs.flatMap(([label, text]) => [el("dt", {}, label), el("dd", {}, text)]);
  return el("dl.facts", {}, rows);
}

/** @param {Calendar} calendar */
function drawCalendar({ weeks, spoken }) {
  const days = weeks.flat().map((day) => el(`i.${day.mark}`, { title: day.spoken }));
  const key = [el("i.daily"), "daily solved", el("i.played"), "played"];
  return el(
    "div.calendar",
    { role: "img", "aria-label": spoken },
    el("div.days", {}, days),
    el("p.calendar-key", {}, key),
  );
}

/** @param {Trend} trend */
function drawTrend({ shares }) {
  const latest = shares.slice(-MOST_COLUMNS);
  const columns = latest.map((share) => {
    const column = el("i", { title: share });
    column.style.height = `${share}%`;
    return column;
  });
  return el("div.trend", { role: "img", "aria-label": latest.join(", ") }, columns);
}

/** @param {QrCode} code */
function drawQrCode({ rows }) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = (rows.length + 2 * QUIET_ZONE) * PIXELS_A_SQUARE;
  const pen = canvas.getContext("2d");
  pen?.scale(PIXELS_A_SQUARE, PIXELS_A_SQUARE);
  rows.forEach((row, y) => {
    [...row].forEach((square, x) => {
      if (square === "1") pen?.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1);
    });
  });
  const picture = el("div.qr", { role: "img", "aria-label": "The link as a QR code" }, canvas);
  const enlarge = button("Fill the screen", () => picture.requestFullscreen());
  return el("div.stack", {}, picture, document.fullscreenEnabled && enlarge);
}

/** @param {string} mark */
const drawMark = (mark) =>
  el(
    `td.${mark}`,
    {},
    el("span", { "aria-hidden": "true" }, SIGNS[mark]),
    unseen(mark || "not met"),
  );

/** @param {Marks} marks */
function drawMarks({ words, rows }) {
  const headings = words.map((word) => el("th", { scope: "col" }, el("span", {}, named(word))));
  const lines = rows.map(({ name, about, marks }) => {
    const heading = el("th", { scope: "row" }, named(name), el("small", {}, about));
    return el("tr", {}, heading, marks.map(drawMark));
  });
  const table = el(
    "table.marks",
    {},
    el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "Pupil"), headings)),
    el("tbody", {}, lines),
  );
  const key = Object.entries(SIGNS).map(([mark, sign]) => `${sign} ${mark}`);
  return el(
    "div.stack",
    {},
    el("div.scrolls", { tabindex: 0, role: "region", "aria-label": "The marks" }, table),
    el("p.quiet", {}, [...key, "empty: not met yet"].join(" · ")),
  );
}

/**
 * @param {Section["blocks"][number]} block
 * @param {Section} section
 */
function drawPart(block, { look }) {
  switch (block.type) {
    case "Facts":
      return drawFacts(block);
    case "Calendar":
      return drawCalendar(block);
    case "Trend":
      return drawTrend(block);
    case "QrCode":
      return drawQrCode(block);
    case "Marks":
      return drawMarks(block);
    default:
      return drawBlock(block, { look: look ?? undefined });
  }
}

/**
 * Draws a card, which may be folded under its heading.
 * @param {string} heading
 * @param {(HTMLElement | false)[]} parts
 */
export function drawCard(heading, parts, isFolded = false) {
  const body = el("div.stack", {}, parts);
  if (isFolded) return el("details.card", {}, el("summary", {}, el("h2", {}, heading)), body);
  return el("section.card", {}, heading && el("h2", {}, heading), body);
}

/** @param {Section} section */
export function drawSection(section) {
  const parts = section.blocks.map((block) => drawPart(block, section));
  return drawCard(section.heading, parts, section.is_folded);
}
