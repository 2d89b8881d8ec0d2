// The notes on places, under the typing row: what goes in each, and what does not.

import { $, el, whenChanged } from "./dom.js";
import { arrange, keyOf } from "./tiles.js";

/** @import { Break, Look, Notes } from "./types.js" */

/**
 * @param {Look} look
 * @param {Notes["places"]} notes
 * @param {number} place
 * @param {number} chosen
 */
function drawPlace(look, notes, place, chosen) {
  const keysThatAre = (/** @type {boolean} */ there) =>
    notes
      .filter(([, where, isThere]) => where === place && isThere === there)
      .map(([symbol]) => keyOf(look, symbol));
  const [here, notHere] = [keysThatAre(true), keysThatAre(false)];
  const said = [
    ...here.map(({ name }) => `is ${name}`),
    ...notHere.map(({ name }) => `not ${name}`),
  ];
  const attributes = {
    type: "button",
    "data-place": place,
    "aria-label": [`Place ${place}`, ...said].join(", "),
    "aria-pressed": String(place === chosen),
  };
  const struck = el("s", {}, notHere.map(({ label }) => label).join(" "));
  return el("button", attributes, here[0] && el("b", {}, here[0].label), struck);
}

export const showPlaces = whenChanged(
  /**
   * @param {Look} look
   * @param {Notes["places"]} notes
   * @param {Break[]} breaks
   * @param {number} chosen The place that a key would be noted for, or 0.
   */
  (look, notes, breaks, chosen) => {
    const before = [...$("places").querySelectorAll("button")];
    const focused = before.findIndex((button) => button === document.activeElement);
    const buttons = Array.from({ length: look.length }, (_, index) =>
      drawPlace(look, notes, index + 1, chosen),
    );
    $("place-notes").hidden = !(notes.length || chosen);
    arrange($("places"), look, buttons, breaks);
    buttons[focused]?.focus();
  },
);
