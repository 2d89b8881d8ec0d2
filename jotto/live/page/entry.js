// The typing row. It is a real text field under the tiles, so dead keys and input methods work.

import { $, el, fill, speak, write } from "./dom.js";
import { ask } from "./exits.js";
import { draft } from "./memory.js";
import { arrange, drawTile, typedTiles } from "./tiles.js";

const COVERED = { label: "•" };
const MOST_SPARE_TILES = 3;
const input = $("line");

export class Entry {
  #look;
  #prompt = null;
  #stage = 0;
  /** Names what is asked for. */
  #turn = "";
  #text = "";
  /** What was entered and is not answered yet. */
  #sent = "";
  #peeking = false;
  #composing = false;
  /** While this is set, it takes whatever is typed. */
  divert = null;

  constructor(send) {
    $("entry").addEventListener("submit", (event) => {
      event.preventDefault();
      if (!input.value.trim() || this.#composing) return;
      const reveals = this.#prompt.wanted === "reveal" && !isCommand(input.value);
      if (reveals) ask(aboutTheSecret(input.value), () => this.#submit(send));
      else this.#submit(send);
    });
    input.addEventListener("input", () => this.#typed());
    input.addEventListener("keyup", () => this.#draw());
    input.addEventListener("click", () => input.setSelectionRange(...this.#caretAtEnd()));
    input.addEventListener("compositionstart", () => (this.#composing = true));
    input.addEventListener("compositionend", () => {
      this.#composing = false;
      this.#typed();
    });
    $("peek").addEventListener("click", () => {
      this.#peeking = !this.#peeking;
      this.#draw();
    });
    document.addEventListener("keydown", (event) => this.#catchTyping(event));
    offerOwnKeyboard();
  }

  /** Typing may run ahead into the next row, but not into another round. */
  show(look, prompt, stage) {
    const turn = `${stage} ${prompt?.wanted} ${prompt?.row}`;
    const appears = prompt && !this.#prompt;
    const goesOn = stage === this.#stage && prompt?.wanted === this.#prompt?.wanted;
    [this.#look, this.#prompt, this.#stage] = [look, prompt, stage];
    if (turn !== this.#turn) {
      const kept = draft.get();
      if (!goesOn) input.value = kept?.turn === turn ? kept.text : "";
      [this.#turn, this.#sent, this.#peeking] = [turn, "", false];
      this.#changed();
    }
    $("entry").hidden = !prompt;
    if (!prompt) return;
    write($("entry-number"), prompt.wanted === "guess" ? String(prompt.row) : "");
    this.#draw();
    if (appears) this.focus();
  }

  focus() {
    input.focus({ preventScroll: true });
  }

  add({ symbol, name }) {
    if (typedTiles(this.#look, input.value).length >= this.#look.length) {
      return speak("The row is full.");
    }
    this.#set(input.value + symbol);
    if (!this.#covered) speak(name);
  }

  erase() {
    this.#set(input.value.replace(/\P{M}\p{M}*\s*$/u, ""));
  }

  get #covered() {
    return this.#prompt?.wanted === "secret" && !this.#peeking;
  }

  #caretAtEnd() {
    const plain = $("entry").classList.contains("plain");
    return plain ? [input.selectionStart, input.selectionEnd] : Array(2).fill(input.value.length);
  }

  #set(text) {
    input.value = text;
    this.#changed();
  }

  #typed() {
    if (!this.divert) return this.#changed();
    if (this.#composing) return;
    const added = input.value.startsWith(this.#text) ? input.value.slice(this.#text.length) : "";
    input.value = this.#text;
    if (added.trim()) this.divert(added);
  }

  #changed() {
    this.#text = input.value;
    // A secret is never stored.
    if (this.#prompt?.wanted === "guess") draft.set({ turn: this.#turn, text: input.value });
    input.removeAttribute("aria-invalid");
    this.#draw();
  }

  async #submit(send) {
    const [text, turn] = [input.value, this.#turn];
    this.#sent = text;
    this.#set("");
    const refused = await send(text, { stored: this.#prompt.wanted === "guess" });
    if (turn !== this.#turn) {
      // It is back in the row if that returns, as it does after a pause.
      if (refused && draft.get()?.turn === turn) draft.set({ turn, text });
      return;
    }
    this.#sent = "";
    if (input.value || (isCommand(text) && !refused)) return this.#draw();
    this.#set(text);
    input.setAttribute("aria-invalid", refused);
  }

  /** Typing goes to the row from anywhere, but Enter and Space still press a button. */
  #catchTyping({ key, target, metaKey, ctrlKey, altKey }) {
    const types = /^(\S|Dead|Process|Backspace)$/u.test(key) && !metaKey && (!ctrlKey || altKey);
    if (types && this.#prompt && !target.closest("dialog, input")) this.focus();
  }

  #draw() {
    if (!this.#prompt) return;
    const { length } = this.#look;
    const text = input.value || this.#sent;
    const tiles = typedTiles(this.#look, text);
    const plain = !this.#covered && (isCommand(text) || tiles.length > length + MOST_SPARE_TILES);
    const count = plain
      ? length
      : Math.min(Math.max(length, tiles.length), length + MOST_SPARE_TILES);
    const caret = typedTiles(this.#look, input.value.slice(0, input.selectionStart)).length;
    const drawn = Array.from({ length: count }, (_, place) => {
      const shown = tiles[place] && (this.#covered ? COVERED : tiles[place]);
      const tile = shown ? drawTile(shown) : el("span.tile.empty", {}, el("span.face"));
      tile.classList.toggle("spare", place >= length);
      tile.classList.toggle("caret", place === caret);
      return tile;
    });
    arrange(fill($("typed"), drawn), this.#look, count);
    $("entry").classList.toggle("plain", plain);
    $("entry").classList.toggle("sent", !input.value && Boolean(this.#sent));
    $("peek").hidden = this.#prompt.wanted !== "secret";
    $("peek").setAttribute("aria-pressed", this.#peeking);
  }
}

const isCommand = (text) => text.trimStart().startsWith(":");

const aboutTheSecret = (text) => ({
  question: `Was your secret “${text.trim()}”?`,
  consequence: "Check it against your paper. If it does not fit your scores, the round is spoiled.",
  yes: "Reveal it",
  no: "Change it",
});

/** A phone's own keyboard would cover the page's, so it comes up only when asked for. */
function offerOwnKeyboard() {
  const touch = matchMedia("(pointer: coarse)").matches;
  $("own-keyboard").hidden = !touch;
  if (touch) input.inputMode = "none";
  $("own-keyboard").addEventListener("change", ({ target }) => {
    input.inputMode = target.checked ? "text" : "none";
    $("dock").classList.toggle("own-keyboard", target.checked);
  });
}
