// The typing row. It is a real text field under the tiles, so dead keys and input methods work.

import { ask } from "./actions.js";
import { $, el, find, speak, within, write } from "./dom.js";
import { inThisRoom, kept } from "./memory.js";
import { arrange, drawTile, typedKeys } from "./tiles.js";

/** @import { Play } from "./table.js" */
/** @import { Break, Entry, Key, Look } from "./types.js" */

/** @type {Key} */
const COVERED = { symbol: "", label: "•", name: "", colour: "", ink: "" };
const MOST_SPARE_TILES = 4;
const input = find("line", HTMLInputElement);
const ownKeyboard = find("use-own-keyboard", HTMLInputElement);
const IS_TOUCHED = matchMedia("(pointer: coarse)").matches;
const draft = kept("sessionStorage", inThisRoom("draft"), { turn: "", text: "" });

/** @param {string} text */
const isCommand = (text) => text.trimStart().startsWith(":");

export class TypingRow {
  #send;
  /** @type {Look | null} */
  #look = null;
  /** @type {Entry | null} */
  #entry = null;
  /** @type {Break[]} */
  #breaks = [];
  #text = "";
  /** What was entered and is not answered yet. */
  #sent = "";
  #isPeeking = false;
  #isComposing = false;
  /**
   * While this is set, it takes whatever is typed.
   * @type {((text: string) => void) | null}
   */
  divert = null;
  /**
   * This is told of each change to the row.
   * @type {((text: string) => void) | null}
   */
  watch = null;

  /** @param {Play} send */
  constructor(send) {
    this.#send = send;
    $("entry").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#entered();
    });
    input.addEventListener("input", () => this.#typed());
    input.addEventListener("keyup", () => this.#draw());
    input.addEventListener("click", moveCaretToEnd);
    input.addEventListener("compositionstart", () => (this.#isComposing = true));
    input.addEventListener("compositionend", () => {
      this.#isComposing = false;
      this.#typed();
    });
    $("peek").addEventListener("click", () => {
      this.#isPeeking = !this.#isPeeking;
      this.#draw();
    });
    document.addEventListener("keydown", (event) => this.#catchTyping(event));
    $("own-keyboard").hidden = !IS_TOUCHED;
    ownKeyboard.addEventListener("change", () => chooseKeyboard(this.#entry));
  }

  /**
   * Shows the row for an entry. Typing may run ahead into the next row, but not into another round.
   * @param {Look} look
   * @param {Entry | null} entry
   * @param {Break[]} breaks
   */
  show(look, entry, breaks) {
    const before = this.#entry;
    [this.#look, this.#entry, this.#breaks] = [look, entry, breaks];
    if (entry?.turn !== before?.turn) {
      const goesOn = entry?.round === before?.round && entry?.wanted === before?.wanted;
      const { turn, text } = draft.get();
      if (!goesOn) input.value = turn === entry?.turn ? text : "";
      this.#sent = "";
      this.#isPeeking = false;
      this.#changed();
    }
    $("entry").hidden = !entry;
    if (!entry) return;
    input.placeholder = entry.placeholder;
    chooseKeyboard(entry);
    $("send").hidden = entry.is_a_code;
    write($("entry-number"), entry.number ? String(entry.number) : "");
    this.#draw();
    if (!before) this.focus();
  }

  get text() {
    return input.value;
  }

  focus() {
    input.focus({ preventScroll: true });
  }

  /**
   * Types a key. The row is never full, since a word cut short would be charged as a wrong one.
   * @param {Key} key
   */
  add({ symbol, name }) {
    this.replace(input.value + symbol);
    if (!this.#isCovered) speak(name);
  }

  erase() {
    this.replace(input.value.replace(/\P{M}\p{M}*$/u, ""));
  }

  /** @param {string} text */
  replace(text) {
    input.value = text;
    this.#changed();
  }

  get #isCovered() {
    return Boolean(this.#entry?.is_hidden) && !this.#isPeeking;
  }

  #typed() {
    if (!this.divert) return this.#changed();
    if (this.#isComposing) return;
    const added = input.value.startsWith(this.#text) ? input.value.slice(this.#text.length) : "";
    input.value = this.#text;
    if (added.trim()) this.divert(added);
  }

  #changed() {
    this.#text = input.value;
    // A secret is never stored.
    if (this.#entry?.wanted === "guess") draft.set({ turn: this.#entry.turn, text: input.value });
    input.removeAttribute("aria-invalid");
    this.watch?.(input.value);
    this.#draw();
  }

  #entered() {
    const entry = this.#entry;
    if (!entry || !input.value.trim() || this.#isComposing) return;
    if (!entry.check || isCommand(input.value)) return void this.#submit(entry);
    const question = `Is “${input.value.trim()}” right?`;
    ask({ question, consequence: entry.check, label: "Send it" }, () => this.#submit(entry));
  }

  /** @param {Entry} entry */
  async #submit({ turn, wanted }) {
    const text = input.value;
    this.#sent = text;
    this.replace("");
    const isRefused = await this.#send(text, { stored: wanted === "guess" });
    if (turn !== this.#entry?.turn) {
      // It is back in the row if that returns, as it does after a pause.
      if (isRefused && draft.get().turn === turn) draft.set({ turn, text });
      return;
    }
    this.#sent = "";
    if (input.value || !isRefused) return this.#draw();
    this.replace(text);
    input.setAttribute("aria-invalid", "true");
  }

  /**
   * Sends typing to the row from anywhere. Enter and Space still press a button.
   * @param {KeyboardEvent} event
   */
  #catchTyping(event) {
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    const isTyping = /^(\S|Dead|Process|Backspace)$/u.test(event.key) && !isShortcut;
    if (isTyping && this.#entry && !within(event, "dialog, input")) this.focus();
  }

  #draw() {
    const [look, entry] = [this.#look, this.#entry];
    if (!look || !entry) return;
    const text = input.value || this.#sent;
    const typed = typedKeys(look, text);
    const most = look.length + MOST_SPARE_TILES;
    const suitsTiles = entry.is_a_code && !isCommand(text) && typed.keys.length <= most;
    const isPlain = !suitsTiles && !this.#isCovered;
    const count = isPlain ? look.length : Math.min(Math.max(look.length, typed.keys.length), most);
    const caret = typedKeys(look, input.value.slice(0, input.selectionStart ?? 0)).keys.length;
    const tiles = Array.from({ length: count }, (_, place) => {
      const key = typed.keys[place] && (this.#isCovered ? COVERED : typed.keys[place]);
      const tile = key ? drawTile(key) : el("span.tile.empty", {}, el("span.face"));
      tile.classList.toggle("spare", place >= look.length && !entry.is_spelling);
      tile.classList.toggle("caret", place === caret);
      return tile;
    });
    const showsOwnBreaks = entry.is_spelling && typed.breaks.length > 0;
    arrange($("typed"), look, tiles, showsOwnBreaks ? typed.breaks : this.#breaks);
    $("entry").classList.toggle("plain", isPlain);
    $("entry").classList.toggle("sent", !input.value && Boolean(this.#sent));
    $("peek").hidden = !entry.is_hidden;
    $("peek").setAttribute("aria-pressed", String(this.#isPeeking));
  }
}

/** Puts the caret after the last tile, since the text under the tiles cannot be seen. */
function moveCaretToEnd() {
  if ($("entry").classList.contains("plain")) return;
  input.setSelectionRange(input.value.length, input.value.length);
}

/**
 * Brings up a phone's own keyboard only if it is needed or asked for, since it covers the page's.
 * @param {Entry | null} entry
 */
function chooseKeyboard(entry) {
  const usesThePagesKeys = IS_TOUCHED && entry?.is_a_code && !ownKeyboard.checked;
  input.inputMode = usesThePagesKeys ? "none" : "text";
  $("dock").classList.toggle("own-keyboard", ownKeyboard.checked);
}
