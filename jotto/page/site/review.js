// A finished game: its rows, and what the coach says of the one that is chosen.

import { drawBlock } from "../blocks.js";
import { drawSide } from "../board.js";
import { $, button, el, fill } from "../dom.js";
import { drawCard, drawFacts } from "./sections.js";

/** @import { Reviewing, ReviewSheet, RowReport } from "../types.js" */
/** @typedef {(sheet: number, row: number) => unknown} Retry */

/** @param {string[]} texts */
const paragraphs = (texts, kind = "p") => texts.map((text) => el(kind, {}, text));

/**
 * @param {RowReport} report
 * @param {number} row
 * @param {() => unknown} retry
 */
function drawReport({ verdict, ink, comment, meters, facts, left }, row, retry) {
  return [
    el("h2", {}, `Row ${row}: `, el(`span.${ink}`, {}, verdict)),
    el(
      "div.stack",
      {},
      comment && el("p", {}, comment),
      el(
        "div.bars",
        {},
        meters.map((meter) => drawBlock(meter, {})),
      ),
      drawFacts(facts),
      el("details", {}, el("summary", {}, "What was left"), paragraphs(left)),
      button(`Play again from row ${row}`, retry),
    ),
  ];
}

/**
 * Draws the rows, each with a button that shows its skill and chooses it.
 * @param {Reviewing} reviewing
 * @param {ReviewSheet} sheet
 * @param {(row: number) => void} chosen
 */
function drawRows({ look }, sheet, chosen) {
  const board = drawSide(look, sheet.side, el("h2.unseen", {}, "The rows"));
  const lines = [...board.querySelectorAll("li")];
  board.querySelector(".heading")?.append(el("span.legend.skill", {}, "Skill"));
  /** @param {number} row */
  const choose = (row) => {
    lines.forEach((line, index) => {
      line.querySelector("button")?.setAttribute("aria-current", String(index + 1 === row));
    });
    chosen(row);
  };
  lines.forEach((line, index) => {
    const { skill, ink, verdict } = sheet.rows[index];
    const choice = el(`button.skill.${ink}`, { type: "button" }, skill);
    choice.setAttribute("aria-label", `Row ${index + 1}: ${verdict}, skill ${skill}`);
    line.append(choice);
    line.addEventListener("click", () => choose(index + 1));
  });
  if (lines.length) choose(sheet.first_row);
  return board;
}

/**
 * Draws one of the reviews, and tells `headed` of it.
 * @param {Reviewing} reviewing
 * @param {{retry: Retry, headed: (title: string, status: string) => void}} listeners
 */
export function showReview(reviewing, listeners, position = reviewing.first) {
  const { look, sheets } = reviewing;
  const sheet = sheets[position];
  const report = el("section.card.report", { "aria-live": "polite" });
  report.hidden = !sheet.rows.length;
  const rows = drawRows(reviewing, sheet, (row) => {
    fill(
      report,
      drawReport(sheet.rows[row - 1], row, () => listeners.retry(position, row)),
    );
  });
  const rounds = sheets.map(({ side }, index) => {
    const choice = button(`${index + 1}. ${side.name}`, () =>
      showReview(reviewing, listeners, index),
    );
    choice.setAttribute("aria-pressed", String(index === position));
    return choice;
  });
  const solver = el("div.example", {}, drawSide(look, sheet.solver));
  fill(
    $("review"),
    el("div.stack.played", {}, sheets.length > 1 && el("div.actions", {}, rounds), rows),
    el(
      "div.stack",
      {},
      report,
      drawCard("The game", paragraphs(sheet.summary)),
      sheet.solver.rows.length > 0 && drawCard(sheet.solver.name, [solver], true),
      drawCard("What the figures mean", paragraphs(sheet.key), true),
      sheet.to_copy.length > 0 &&
        drawCard(
          "Share",
          sheet.to_copy.map((each) => drawBlock(each, {})),
          true,
        ),
    ),
  );
  $("review").classList.toggle("pegs", Boolean(look.keys[0].colour));
  $("review").style.setProperty("--counts", String(look.counts.length));
  listeners.headed(sheet.title, sheet.status);
}
