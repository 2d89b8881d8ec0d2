// A table whose cells can be typed in. Its fields are kept from one view to the next.

import { $, el, fill, write } from "../dom.js";

/** @import { Grid, GridRow } from "../types.js" */
/** @typedef {(row: number, column: number, text: string) => unknown} Edited */

/**
 * @param {string[]} headings
 * @param {number} row
 * @param {Edited} edited
 */
function drawRow(headings, row, edited) {
  const fields = headings.map((heading, column) => {
    const field = document.createElement("input");
    Object.assign(field, { className: "field", dir: "auto", spellcheck: false });
    field.setAttribute("autocapitalize", "none");
    field.setAttribute("aria-label", `${heading} ${row + 1}`);
    field.setAttribute("aria-describedby", `remark-${row}`);
    field.addEventListener("change", () => edited(row, column, field.value));
    return field;
  });
  return el("div.cells.editable", {}, fields, el("small", { id: `remark-${row}` }));
}

/**
 * @param {Element} element
 * @param {GridRow} row
 */
function showRow(element, { cells, remark }) {
  element.querySelectorAll("input").forEach((field, column) => {
    // A view that was on its way must not undo what has been typed since.
    if (field.defaultValue !== cells[column] && field !== document.activeElement) {
      field.value = cells[column];
    }
    field.defaultValue = cells[column];
    field.setAttribute("aria-invalid", String(column === 0 && remark?.ink === "alert"));
  });
  const note = element.querySelector("small");
  if (!note) return;
  write(note, remark?.text ?? "");
  note.className = remark?.ink ?? "";
}

/**
 * @param {Grid | null} grid
 * @param {boolean} isAnother Whether it belongs to another page than the last.
 * @param {Edited} edited
 */
export function showGrid(grid, isAnother, edited) {
  const card = $("grid");
  card.hidden = !grid;
  if (!grid) return void fill(card);
  if (isAnother) {
    const headings = grid.headings.map((heading) => el("b", {}, heading));
    fill(card, el("p.quiet", {}, grid.about), el("div.cells", { "aria-hidden": "true" }, headings));
  }
  const drawn = [...card.querySelectorAll(".editable")];
  drawn.slice(grid.rows.length).forEach((element) => element.remove());
  grid.rows.forEach((row, index) => {
    showRow(drawn[index] ?? card.appendChild(drawRow(grid.headings, index, edited)), row);
  });
}
