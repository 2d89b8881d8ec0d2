// Symbols as they are drawn and spoken, in the way that the host's `tiles` describe.

import { el } from "./dom.js";

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const MOST_IN_A_LINE = 10;

export const direction = ({ tiles }) =>
  tiles.some(({ symbol }) => RIGHT_TO_LEFT.test(symbol)) ? "rtl" : "ltr";

/** The label is tried before the lower case, because I stands for ı in Turkish. */
function known({ tiles }, text) {
  const lower = text.toLowerCase();
  return (
    tiles.find(({ symbol }) => symbol === text) ??
    tiles.find(({ label }) => label === text) ??
    tiles.find(({ symbol, name }) => symbol === lower || name === lower)
  );
}

function tileOf(look, text) {
  const capital = text.toUpperCase();
  return (
    known(look, text) ?? { label: capital.length === text.length ? capital : text, name: text }
  );
}

export const tilesOf = (look, code) => [...code].map((symbol) => tileOf(look, symbol));

/** Only a picture of the typing: the text is sent as it is, for the host to read. */
export function typedTiles(look, text) {
  const words = text.split(look.phrases ? /[\s,'’-]+/ : /[\s,]+/).filter(Boolean);
  const letters = (word) => word.normalize("NFC").match(/\P{M}\p{M}*/gu) ?? [];
  return words.flatMap((word) => known(look, word) ?? letters(word).map((c) => tileOf(look, c)));
}

export function drawTile({ symbol, label, colour, ink }, mark, kind = "span.tile") {
  const face = el("span.face", {}, label);
  if (colour) {
    face.classList.add("peg");
    face.style.setProperty("--peg", colour);
    face.style.setProperty("--peg-ink", ink);
  }
  return el(kind, { "data-symbol": symbol, "data-mark": mark }, face);
}

/** A long code takes two lines where the screen is narrow. */
export function setWidth(element, look, count = look.length) {
  element.style.setProperty("--count", count);
  element.style.setProperty("--folded", Math.ceil(count / (look.length > MOST_IN_A_LINE ? 2 : 1)));
}

export function arrange(element, look, count) {
  element.dir = direction(look);
  setWidth(element, look, count);
  return element;
}

export function drawCode(look, code, marks = {}, places = []) {
  const tiles = tilesOf(look, code);
  const drawn = tiles.map((tile, index) => {
    const element = drawTile(tile, marks[tile.symbol]);
    element.dataset.place = index + 1;
    element.dataset.note = noteOn(places, tile.symbol, index + 1);
    return element;
  });
  const label = tiles.map(({ name }) => name).join(" ");
  const attributes = { role: "img", "aria-label": label, translate: "no" };
  return arrange(el("div.tiles", attributes, drawn), look, tiles.length);
}

/** It is "at", "not" or "open", as in the command that makes it. */
export function noteOn(places, symbol, place) {
  const note = places.find((each) => each.symbol === symbol && each.place === place);
  return note ? (note.is ? "at" : "not") : "open";
}
