// The parts of a page that are read: headed sections, and the figures in them.

import { drawBlock } from "../blocks.js";
import { el } from "../dom.js";

/** @import { Calendar, Facts, Section, Trend } from "../types.js" */

const MOST_COLUMNS = 40;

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
