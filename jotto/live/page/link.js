// The connection to the host, which mends itself and delivers each line once.

import { ROOM, seat } from "./memory.js";

const PROTOCOL = 1;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 8000;
const QUIET_MS = 15000;
const PATIENCE_MS = 5000;

export class Link {
  #listener;
  #name = "";
  #socket = null;
  #wanted = false;
  #ready = false;
  #failures = 0;
  #last = 0;
  /** Lines that are not acknowledged. Only the first is on its way, and has an id. */
  #outbox = [];
  #timer;

  /** The listener has welcome(message), update(message), rejected(message) and lost(). */
  constructor(listener) {
    this.#listener = listener;
    for (const sign of ["online", "pageshow"]) addEventListener(sign, () => this.#wake());
    document.addEventListener("visibilitychange", () => this.#wake());
  }

  open(name = this.#name) {
    this.#name = name;
    this.#wanted = true;
    this.#connect();
  }

  close() {
    this.#wanted = false;
    this.#hangUp();
    this.forget();
  }

  /** Resolves once the host has answered the line, or it has been forgotten. */
  send(text) {
    return new Promise((settle) => {
      if (this.#outbox.push({ text, settle }) === 1) this.#flush();
    });
  }

  /** Drops the lines that wait, except one that the host may be playing at this moment. */
  forget() {
    const onItsWay = this.#ready && this.#outbox[0]?.id ? 1 : 0;
    for (const line of this.#outbox.splice(onItsWay)) line.settle();
  }

  #connect() {
    this.#hangUp();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = (this.#socket = new WebSocket(`${scheme}://${location.host}${ROOM}/socket`));
    const hello = { type: "hello", protocol: PROTOCOL, client: "page", name: this.#name };
    socket.onopen = () => this.#ask({ ...hello, seat: seat.get() });
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lost();
    this.#after(2 * PATIENCE_MS, () => this.#lost());
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#ready = false;
  }

  #receive(message) {
    if (message.type === "welcome") {
      seat.set(message.seat);
      this.#last = message.last;
      this.#listener.welcome(message);
    } else if (message.type === "update") {
      this.#updated(message);
    } else if (message.type === "rejected") {
      if (message.reason === "rate") this.#lost(true);
      else this.close();
      this.#listener.rejected(message);
    }
  }

  #updated(message) {
    const answered = this.#outbox[0]?.id === message.ack ? this.#outbox.shift() : null;
    const returned = !this.#ready;
    this.#last = Math.max(this.#last, message.ack ?? 0);
    if (answered || !this.#outbox.length) this.#failures = 0;
    this.#listener.update(message);
    answered?.settle();
    if (!this.#socket) return;
    this.#ready = true;
    // While a line is on its way, only its answer shows that the link works in both directions.
    if (answered || returned || !this.#outbox.length) this.#flush();
  }

  #flush() {
    if (!this.#ready) return;
    const line = this.#outbox[0];
    if (!line) return this.#after(QUIET_MS, () => this.#probe());
    line.id ??= this.#last + 1;
    this.#ask({ type: "line", id: line.id, text: line.text });
  }

  /** A page cannot ping, but a line that was played is acknowledged again and does nothing. */
  #probe() {
    if (!this.#outbox.length) this.#ask({ type: "line", id: this.#last, text: "" });
  }

  #ask(message) {
    this.#socket.send(JSON.stringify(message));
    this.#after(PATIENCE_MS, () => this.#lost());
  }

  #lost(toldToSlowDown = false) {
    this.#hangUp();
    const backoff = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    // At random, so that a whole class does not come back in the same instant.
    const wait = (toldToSlowDown ? PATIENCE_MS : backoff) * (0.5 + Math.random() / 2);
    this.#after(wait, () => this.#wake());
    this.#listener.lost();
  }

  /** A hidden tab stays away, or it would take the seat from the one in use. */
  #wake() {
    if (!this.#wanted || document.hidden) return;
    if (!this.#socket) this.#connect();
    else if (this.#ready) this.#probe();
  }

  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
