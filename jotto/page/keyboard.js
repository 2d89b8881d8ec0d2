// The keys on the screen, which type or, with a pen in hand, mark.

import { $, el, fill, whenChanged, within, write } from "./dom.js";
import { showPlaces } from "./places.js";
import { drawTile, keyOf, typedKeys } from "./tiles.js";

/** @import { TypingRow } from "./entry.js" */
/** @import { Play } from "./table.js" */
/** @import { Break, Key, Look, Scene } from "./types.js" */

/** @type {Record<string, string>} */
const FOR_PLACES = { at: "is", not: "is not" };
/** @type {Record<string, string>} */
const NEXT_MARK = { none: "out", out: "in", in: "unsure", unsure: "clear" };
/** @type {Key[]} */
const SIGNS = [
  { symbol: "'", label: "’", name: "apostrophe", colour: "", ink: "" },
  { symbol: " ", label: "␣", name: "space", colour: "", ink: "" },
  { symbol: "-", label: "-", name: "hyphen", colour: "", ink: "" },
];
const MOST_IN_A_ROW = 13;

export class Keyboard {
  #typing;
  #send;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Break[]} */
  #breaks = [];
  #place = 1;
  #pen = "";
  #canMark = false;

  /**
   * @param {TypingRow} typing
   * @param {Play} send
   */
  constructor(typing, send) {
    this.#typing = typing;
    this.#send = send;
    onSymbol($("keys"), "click", (symbol) => this.#press(symbol));
    onSymbol($("keys"), "contextmenu", (symbol) => this.#cycle(symbol));
    onSymbol($("boards"), "click", (symbol, tile) => {
      if (this.#pen && tile.closest(".own")) this.#mark(symbol, Number(tile.dataset.place));
    });
    $("places").addEventListener("click", (event) => {
      this.#place = Number(within(event, "button")?.dataset.place ?? this.#place);
      this.#take(this.#pen in FOR_PLACES ? this.#pen : "at");
    });
    $("show-keys").addEventListener("click", () => {
      this.#putAway(!$("table").classList.contains("keyless"));
      typing.focus();
    });
    // A touch screen has no other way to type.
    $("line").addEventListener("touchstart", () => this.#putAway(false), { passive: true });
    $("erase").addEventListener("click", () => typing.erase());
    $("mark").addEventListener("click", () => this.#take("out"));
    for (const pen of $("pens").querySelectorAll("button")) {
      pen.addEventListener("click", () => this.#take(pen.value));
    }
    document.addEventListener("keydown", (event) => this.#putDown(event));
    // The focus stays in the typing row, so that a real Enter still enters it.
    $("dock").addEventListener("mousedown", (event) => event.preventDefault());
    $("keys").addEventListener("keydown", moveFocus);
  }

  /**
   * @param {Scene} scene
   * @param {Break[]} breaks
   */
  show(scene, breaks) {
    const { entry, sides, look } = scene;
    const isTyping = Boolean(entry?.is_a_code);
    // Between the turns of a race the keys stay, since they hold the player's marks.
    const isResting = !entry && !scene.ending && sides.length > 1;
    [this.#scene, this.#breaks] = [scene, breaks];
    this.#canMark = isTyping && scene.actions.some(({ name }) => name === ":mark");
    this.#place = Math.min(this.#place, look.length);
    $("dock").hidden = $("show-keys").hidden = !(isTyping || isResting);
    $("dock").classList.toggle("resting", isResting);
    $("mark").hidden = !(this.#canMark || isResting);
    for (const button of $("typing-actions").querySelectorAll("button")) {
      button.disabled = isResting;
    }
    if (this.#pen && !this.#canMark) this.#take("");
    this.#draw();
  }

  /** @param {boolean} isAway */
  #putAway(isAway) {
    $("table").classList.toggle("keyless", isAway);
    $("show-keys").setAttribute("aria-pressed", String(!isAway));
    if (isAway && this.#pen) this.#take("");
  }

  /** @param {string} symbol */
  #press(symbol) {
    if (!this.#scene?.entry) return;
    if (this.#pen) this.#mark(symbol);
    else this.#typing.add(keyOf(this.#scene.look, symbol));
  }

  /**
   * Makes a note with the pen in hand, or rubs it out if it is there already.
   * @param {string} symbol
   */
  #mark(symbol, place = this.#place) {
    if (!this.#scene) return;
    const pen = this.#pen;
    if (pen in FOR_PLACES) {
      const note = [symbol, place, pen === "at"].join();
      const isNoted = this.#scene.notes.places.some((each) => each.join() === note);
      this.#send(`:mark ${isNoted ? "open" : pen} ${symbol} ${place}`);
    } else {
      this.#send(`:mark ${this.#scene.marks[symbol] === pen ? "clear" : pen} ${symbol}`);
    }
  }

  /** @param {string} symbol */
  #cycle(symbol) {
    const mark = this.#scene?.marks[symbol] ?? "none";
    if (this.#canMark) this.#send(`:mark ${NEXT_MARK[mark]} ${symbol}`);
  }

  /** @param {string} pen An empty one goes back to typing. */
  #take(pen) {
    this.#pen = pen;
    if (pen) this.#putAway(false);
    this.#typing.divert = pen ? (text) => this.#markTyped(text) : null;
    $("typing-actions").hidden = Boolean(pen);
    $("pens").hidden = !pen;
    $("table").classList.toggle("marking", Boolean(pen));
    for (const button of $("pens").querySelectorAll("button")) {
      if (button.value) button.setAttribute("aria-pressed", String(button.value === pen));
    }
    this.#draw();
    if (!pen || !$("pens").contains(document.activeElement)) this.#typing.focus();
  }

  /** @param {string} text */
  #markTyped(text) {
    if (!this.#scene) return;
    for (const { symbol } of typedKeys(this.#scene.look, text).keys) this.#mark(symbol);
  }

  /** @param {KeyboardEvent} event */
  #putDown(event) {
    const ends = event.key === "Escape" || (event.key === "Enter" && event.target === $("line"));
    if (!this.#pen || !ends || event.isComposing || within(event, "dialog")) return;
    event.preventDefault();
    this.#take("");
  }

  #draw() {
    if (!this.#scene) return;
    const { look, entry, marks, notes } = this.#scene;
    layOut(look, Boolean(entry?.is_spelling) && !this.#pen);
    for (const key of $("keys").querySelectorAll("button")) {
      const { symbol = "", name } = key.dataset;
      key.dataset.mark = marks[symbol] ?? "";
      key.setAttribute(
        "aria-label",
        marks[symbol] ? `${name}, marked ${marks[symbol]}` : `${name}`,
      );
    }
    const chosen = this.#pen in FOR_PLACES ? this.#place : 0;
    showPlaces(look, this.#canMark ? notes.places : [], this.#breaks, chosen);
    write($("request"), this.#pen ? this.#howToMark() : (entry?.label ?? ""));
  }

  #howToMark() {
    const verb = FOR_PLACES[this.#pen];
    if (!verb) return `Press what you want to mark “${this.#pen}”`;
    return `Press a tile, or what ${verb} in place ${this.#place}`;
  }
}

/**
 * @param {HTMLElement} parent
 * @param {string} type
 * @param {(symbol: string, tile: HTMLElement) => void} action
 */
function onSymbol(parent, type, action) {
  parent.addEventListener(type, (event) => {
    const tile = within(event, "[data-symbol]");
    if (!tile?.dataset.symbol) return;
    event.preventDefault();
    action(tile.dataset.symbol, tile);
  });
}

/**
 * Returns the rows of accents and signs that a spelling may need.
 * @param {Look} look
 */
function spellingRows(look) {
  const keys = [...[...look.accents].map((letter) => keyOf(look, letter)), ...SIGNS];
  const count = Math.ceil(keys.length / MOST_IN_A_ROW);
  const each = Math.ceil(keys.length / count);
  return Array.from({ length: count }, (_, row) => keys.slice(row * each, (row + 1) * each));
}

/** @param {Key} key */
function drawKey(key) {
  const button = drawTile(key, "", "button.key");
  button.dataset.name = key.name;
  return button;
}

const layOut = whenChanged((/** @type {Look} */ look, /** @type {boolean} */ isSpelling) => {
  const letters = look.keyboard.map((row) => [...row].map((symbol) => keyOf(look, symbol)));
  const rows = [...(isSpelling ? spellingRows(look) : []), ...letters];
  const drawn = rows.map((row) => el("div", {}, row.map(drawKey)));
  const keys = fill($("keys"), drawn);
  keys.classList.toggle("tall", rows.length > 3);
  keys.style.setProperty("--across", String(Math.max(...letters.map((row) => row.length))));
  keys.querySelectorAll("button").forEach((key, index) => (key.tabIndex = index ? -1 : 0));
});

/**
 * Moves among the keys with the arrows. The keys are one stop for Tab.
 * @param {KeyboardEvent} event
 */
function moveFocus(event) {
  const keys = [...$("keys").querySelectorAll("button")];
  const index = keys.findIndex((key) => key === event.target);
  const row = keys[index].parentElement;
  if (!row) return;
  const column = [...row.children].indexOf(keys[index]);
  const inRow = (/** @type {Element | null} */ other) =>
    other?.children[column] ?? other?.lastElementChild;
  const next = {
    ArrowRight: keys[index + 1],
    ArrowLeft: keys[index - 1],
    ArrowUp: inRow(row.previousElementSibling),
    ArrowDown: inRow(row.nextElementSibling),
    Home: keys[0],
    End: keys[keys.length - 1],
  }[event.key];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  for (const key of keys) key.tabIndex = key === next ? 0 : -1;
  next.focus();
}
