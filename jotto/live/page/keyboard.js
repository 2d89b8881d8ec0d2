// The keys on the screen, which type or, with a pen in hand, mark.

import { $, el, fill, whenChanged, write } from "./dom.js";
import { showPlaces } from "./places.js";
import { direction, drawTile, noteOn, tilesOf, typedTiles } from "./tiles.js";

const SMALLEST_KEY_PX = 44;
const FOR_PLACES = { at: "is", not: "is not" };
const NEXT_MARK = { none: "out", out: "in", in: "unsure", unsure: "clear" };

export class Keyboard {
  #entry;
  #send;
  #look = null;
  #marks = {};
  #places = [];
  #place = 1;
  #label = "";
  #pen = "";
  #resting = false;
  #lay = whenChanged((look, rows) => layOut(look, rows));

  constructor(entry, send) {
    [this.#entry, this.#send] = [entry, send];
    onSymbol($("keys"), "click", (symbol) => this.#press(symbol));
    onSymbol($("keys"), "contextmenu", (symbol) => this.#cycle(symbol));
    onSymbol($("boards"), "click", (symbol, tile) => {
      if (this.#pen && tile.closest(".own")) this.#mark(symbol, Number(tile.dataset.place));
    });
    $("places").addEventListener("click", ({ target }) => {
      this.#place = Number(target.closest("button")?.value ?? this.#place);
      this.#take(this.#pen in FOR_PLACES ? this.#pen : "at");
    });
    $("show-keys").addEventListener("click", () => {
      this.#putAway(!$("table").classList.contains("keyless"));
      entry.focus();
    });
    // A touch screen has no other way to type.
    $("line").addEventListener("touchstart", () => this.#putAway(false), { passive: true });
    $("erase").addEventListener("click", () => entry.erase());
    $("mark").addEventListener("click", () => this.#take("out"));
    for (const pen of $("pens").children)
      pen.addEventListener("click", () => this.#take(pen.value));
    document.addEventListener("keydown", (event) => this.#putDown(event));
    // The focus stays in the typing row, so that a real Enter still enters it.
    $("dock").addEventListener("mousedown", (event) => event.preventDefault());
    $("keys").addEventListener("keydown", moveFocus);
    addEventListener("resize", () => this.#draw());
  }

  /** Without `notes`, as while a secret is typed, there is no marking. */
  show(look, prompt, notes) {
    const resting = (this.#resting = prompt?.wanted === "nothing");
    $("dock").hidden = $("show-keys").hidden = !prompt;
    $("dock").classList.toggle("resting", resting);
    $("mark").hidden = !notes;
    for (const button of $("typing-actions").children) button.disabled = resting;
    [this.#look, this.#label] = [prompt && look, prompt?.label];
    [this.#marks, this.#places] = [notes?.marks ?? {}, notes?.places ?? []];
    this.#place = Math.min(this.#place, look.length);
    if (this.#pen && (resting || !prompt || !notes)) this.#take("");
    this.#draw();
  }

  #putAway(away) {
    $("table").classList.toggle("keyless", away);
    $("show-keys").setAttribute("aria-pressed", !away);
    if (away && this.#pen) this.#take("");
    this.#draw();
  }

  #press(symbol) {
    if (this.#resting) return;
    if (this.#pen) this.#mark(symbol);
    else this.#entry.add(tilesOf(this.#look, symbol)[0]);
  }

  #mark(symbol, place = this.#place) {
    const pen = this.#pen;
    if (pen in FOR_PLACES) {
      const note = noteOn(this.#places, symbol, place) === pen ? "open" : pen;
      this.#send(`:mark ${note} ${symbol} ${place}`);
    } else {
      this.#send(`:mark ${this.#marks[symbol] === pen ? "clear" : pen} ${symbol}`);
    }
  }

  #cycle(symbol) {
    if (this.#resting || $("mark").hidden) return;
    this.#send(`:mark ${NEXT_MARK[this.#marks[symbol] ?? "none"]} ${symbol}`);
  }

  #take(pen) {
    this.#pen = pen;
    if (pen) this.#putAway(false);
    this.#entry.divert = pen ? (text) => this.#markTyped(text) : null;
    $("typing-actions").hidden = Boolean(pen);
    $("pens").hidden = !pen;
    $("table").classList.toggle("marking", Boolean(pen));
    for (const button of $("pens").querySelectorAll("[aria-pressed]")) {
      button.setAttribute("aria-pressed", button.value === pen);
    }
    this.#draw();
    if (!pen || !$("pens").contains(document.activeElement)) this.#entry.focus();
  }

  #markTyped(text) {
    for (const { symbol, name } of typedTiles(this.#look, text)) this.#mark(symbol ?? name);
  }

  #putDown(event) {
    const ends = event.key === "Escape" || (event.key === "Enter" && event.target === $("line"));
    if (!this.#pen || !ends || event.isComposing || event.target.closest("dialog")) return;
    event.preventDefault();
    this.#take("");
  }

  #draw() {
    if (!this.#look) return;
    const width = $("keys").clientWidth;
    if (width) this.#lay(this.#look, rowsThatFit(this.#look, width));
    for (const key of $("keys").querySelectorAll("button")) {
      const mark = this.#marks[key.dataset.symbol];
      const [{ name }] = tilesOf(this.#look, key.dataset.symbol);
      key.dataset.mark = mark ?? "";
      key.setAttribute("aria-label", mark ? `${name}, marked ${mark}` : name);
    }
    showPlaces(this.#look, this.#places, this.#pen in FOR_PLACES && this.#place);
    write($("request"), this.#pen ? this.#howToMark() : this.#label);
  }

  #howToMark() {
    const verb = FOR_PLACES[this.#pen];
    if (!verb) return `Press what you want to mark “${this.#pen}”`;
    return `Press a tile, or what ${verb} in place ${this.#place}`;
  }
}

function onSymbol(parent, type, action) {
  parent.addEventListener(type, (event) => {
    const tile = event.target.closest("[data-symbol]");
    if (!tile) return;
    event.preventDefault();
    action(tile.dataset.symbol, tile);
  });
}

/** The host's rows, unless their keys would be too small for a finger: then the alphabet's order. */
function rowsThatFit({ keyboard, tiles }, width) {
  const room = Math.max(1, Math.floor(width / SMALLEST_KEY_PX));
  const rows = keyboard.map((row) => [...row]);
  if (rows.every((row) => row.length <= room)) return rows;
  const symbols = tiles.map(({ symbol }) => symbol);
  const count = Math.ceil(symbols.length / room);
  const each = Math.ceil(symbols.length / count);
  return Array.from({ length: count }, (_, row) => symbols.slice(row * each, (row + 1) * each));
}

function layOut(look, rows) {
  const drawKey = (symbol) => drawTile(tilesOf(look, symbol)[0], "", "button.key");
  const keys = fill(
    $("keys"),
    rows.map((row) => el("div", {}, row.map(drawKey))),
  );
  keys.dir = direction(look);
  keys.style.setProperty("--across", Math.max(...rows.map((row) => row.length)));
  keys.querySelectorAll("button").forEach((key, index) => (key.tabIndex = index ? -1 : 0));
}

/** The keys are one stop for Tab, and the arrows move among them. */
function moveFocus(event) {
  const key = event.target;
  const keys = [...$("keys").querySelectorAll("button")];
  const forward = $("keys").dir === "rtl" ? -1 : 1;
  const column = [...key.parentElement.children].indexOf(key);
  const inRow = (row) => row && (row.children[column] ?? row.lastChild);
  const next = {
    ArrowRight: keys[keys.indexOf(key) + forward],
    ArrowLeft: keys[keys.indexOf(key) - forward],
    ArrowUp: inRow(key.parentElement.previousSibling),
    ArrowDown: inRow(key.parentElement.nextSibling),
    Home: keys[0],
    End: keys[keys.length - 1],
  }[event.key];
  if (!next) return;
  event.preventDefault();
  for (const each of keys) each.tabIndex = each === next ? 0 : -1;
  next.focus();
}
