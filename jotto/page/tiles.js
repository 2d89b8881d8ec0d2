// Symbols as tiles, and tiles in a line that is parted where its phrase is.

import { el, fill } from "./dom.js";

/** @import { Break, Key, Look, Row } from "./types.js" */

const MOST_IN_A_LINE = 10;

/** @param {Look} look */
export const direction = (look) => (look.is_right_to_left ? "rtl" : "ltr");

/**
 * Finds the key for some text. Its label comes before its lower case: I stands for ı in Turkish.
 * @param {Look} look
 * @param {string} text
 */
function knownKey({ keys }, text) {
  const lower = text.toLowerCase();
  return (
    keys.find(({ symbol }) => symbol === text) ??
    keys.find(({ label }) => label === text) ??
    keys.find(({ symbol, name }) => symbol === lower || name === lower)
  );
}

/**
 * Returns the key for one character, and makes one up if the game has none.
 * @param {Look} look
 * @param {string} text
 * @returns {Key}
 */
export function keyOf(look, text) {
  const capital = text.toUpperCase();
  const label = capital.length === text.length ? capital : text;
  return knownKey(look, text) ?? { symbol: text, label, name: label, colour: "", ink: "" };
}

/**
 * Returns a picture of some typing. The text itself is sent as it is, for the host to read.
 * @param {Look} look
 * @param {string} text
 * @returns {{keys: Key[], breaks: Break[]}}
 */
export function typedKeys(look, text) {
  /** @type {Key[]} */
  const keys = [];
  /** @type {Break[]} */
  const breaks = [];
  for (const part of text.normalize("NFC").split(/([\s,'’-])/)) {
    const whole = knownKey(look, part);
    if (whole) keys.push(whole);
    else if (/[\s,'’-]/.test(part)) breaks.push({ after: keys.length, sign: part });
    else keys.push(...(part.match(/\P{M}\p{M}*/gu) ?? []).map((each) => keyOf(look, each)));
  }
  return { keys, breaks };
}

/** @param {Key} key */
export function drawTile({ symbol, label, colour, ink }, mark = "", kind = "span.tile") {
  const face = el("span.face", {}, label);
  if (colour) {
    face.classList.add("peg");
    face.style.setProperty("--peg", colour);
    face.style.setProperty("--peg-ink", ink);
  }
  return el(kind, { "data-symbol": symbol, "data-mark": mark }, face);
}

/**
 * Returns how many tiles stay on the first line of a narrow screen.
 * A long phrase is folded at the break that is nearest to its middle.
 * @param {number} count
 * @param {Break[]} breaks
 */
function foldOf(count, breaks) {
  if (count <= MOST_IN_A_LINE) return count;
  const longerLine = (/** @type {number} */ fold) => Math.max(fold, count - fold);
  const folds = breaks.map(({ after }) => after).sort((a, b) => longerLine(a) - longerLine(b));
  return folds.find((fold) => longerLine(fold) <= MOST_IN_A_LINE + 2) ?? Math.ceil(count / 2);
}

/**
 * Tells the style sheet how many tiles a line has to hold.
 * @param {HTMLElement} element
 * @param {number} count
 * @param {Break[]} breaks
 */
export function setWidth(element, count, breaks) {
  const fold = foldOf(count, breaks);
  element.style.setProperty("--count", String(count));
  element.style.setProperty("--folded", String(Math.max(fold, count - fold)));
  element.style.setProperty("--breaks", String(breaks.length));
}

/**
 * Puts tiles into an element, with a gap or a sign at each break.
 * @param {HTMLElement} element
 * @param {Look} look
 * @param {HTMLElement[]} tiles
 * @param {Break[]} breaks
 */
export function arrange(element, look, tiles, breaks) {
  const fold = foldOf(tiles.length, breaks);
  const parts = tiles.flatMap((tile, index) => {
    const sign = breaks.find(({ after }) => after === index + 1)?.sign;
    const isFolded = index + 1 === fold && fold < tiles.length;
    return [tile, sign && el("span.break", { "data-sign": sign }), isFolded && el("span.fold")];
  });
  element.dir = direction(look);
  setWidth(element, tiles.length, breaks);
  return fill(element, parts);
}

/**
 * @param {Look} look
 * @param {Row} row
 * @param {Break[]} breaks
 */
export function drawCode(look, row, breaks) {
  const tiles = [...row.code].map((symbol, index) => {
    const tile = drawTile({ ...keyOf(look, symbol), label: row.labels[index] }, row.notes[index]);
    tile.dataset.place = String(index + 1);
    return tile;
  });
  const code = el("div.tiles", { role: "img", "aria-label": row.spoken, translate: "no" });
  return arrange(code, look, tiles, breaks);
}
