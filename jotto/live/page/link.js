// The connection to the host, which mends itself and delivers each line once.

import { ROOM, offer, seat, unanswered } from "./memory.js";

const PROTOCOL = 2;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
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
  #stage = 0;
  /** Lines that are not acknowledged. Only the first is on its way, and has an id. */
  #outbox = unanswered.get() ?? [];
  #timer;

  /** The listener has welcome(message), update(message), rejected(message), lost() and gone(). */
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
  }

  /** Resolves once the host has answered the line. One that is stored outlives a reload. */
  send(text, { stored = true } = {}) {
    return new Promise((settle) => {
      if (this.#outbox.push({ text, stage: this.#stage, stored, settle }) === 1) this.#flush();
      this.#store();
    });
  }

  #store() {
    unanswered.set(this.#outbox.filter(({ stored }) => stored));
  }

  #giveUpTheSeat() {
    for (const line of this.#outbox.splice(0)) line.settle?.();
    for (const each of [seat, offer, unanswered]) each.set(null);
  }

  #connect() {
    this.#hangUp();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = (this.#socket = new WebSocket(`${scheme}://${location.host}${ROOM}/socket`));
    const hello = { type: "hello", protocol: PROTOCOL, client: "page", name: this.#name };
    // With a token of its own making, the page can return even if the welcome is lost.
    if (!offer.get()) offer.set(crypto.getRandomValues(new Uint32Array(5)).join("-"));
    socket.onopen = () => this.#ask({ ...hello, seat: seat.get(), offer: offer.get(), since: 0 });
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
      if (["seat", "removed", "moved"].includes(message.reason)) this.#giveUpTheSeat();
      this.#listener.rejected(message);
    }
  }

  #updated(message) {
    const answered = this.#outbox[0]?.id === message.ack ? this.#outbox.shift() : null;
    const returned = !this.#ready;
    this.#last = Math.max(this.#last, message.ack ?? 0);
    this.#stage = message.stage;
    this.#store();
    if (answered || !this.#outbox.length) this.#failures = 0;
    this.#listener.update(message);
    answered?.settle?.();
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
    this.#store();
    this.#ask({ type: "line", id: line.id, text: line.text, stage: line.stage });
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
    this.#listener.lost(this.#failures);
    if (this.#failures > 1) this.#lookForTheRoom();
  }

  /** A socket that is refused does not say why, but the room's page does. */
  async #lookForTheRoom() {
    const answer = await fetch(ROOM, { method: "HEAD" }).catch(() => null);
    if (answer?.status !== 404 || !this.#wanted) return;
    this.close();
    this.#listener.gone();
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
