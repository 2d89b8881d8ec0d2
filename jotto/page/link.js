// The connection to the host, which mends itself and delivers each line once.

import { ROOM, inThisRoom, kept } from "./memory.js";

/** @import { Scene } from "./types.js" */
/**
 * @typedef {{type: "welcome", seat: string, last: number}} Welcome
 * @typedef {{type: "rejected", reason: string, message: string, asked?: boolean}} Rejected
 * @typedef {{scene: Partial<Scene>}} View
 * @typedef {{type: "update", ack: number | null, reset: boolean, stage: number, view: View}} Update
 * @typedef {{text: string, stage: number, stored: boolean, id?: number, settle?: () => void}} Sent
 */
/**
 * @typedef {object} Listener
 * @property {(scene: Scene, isFirst: boolean) => void} show
 * @property {(message: Rejected) => void} rejected
 * @property {(tries: number) => void} lost
 * @property {() => void} gone
 */

const PROTOCOL = 3;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const QUIET_MS = 15000;
const PATIENCE_MS = 5000;
const KNOCK_AGAIN_MS = 2000;

const seat = kept("localStorage", inThisRoom("seat"), "");
const offer = kept("localStorage", inThisRoom("offer"), "");
const seen = kept("sessionStorage", inThisRoom("seen"), "");
const unanswered = kept("sessionStorage", inThisRoom("lines"), /** @type {Sent[]} */ ([]));

export const hasASeat = () => Boolean(seat.get());

export class Link {
  #listener;
  #name = "";
  #asksToComeBack = false;
  /** @type {WebSocket | null} */
  #socket = null;
  #isWanted = false;
  #isReady = false;
  #failures = 0;
  #lastId = 0;
  #stage = 0;
  /** The host sends the whole scene once, and after that only the parts that change. */
  #scene = /** @type {Scene} */ ({});
  /** Lines that are not acknowledged. Only the first is on its way, and has an id. */
  #outbox = unanswered.get();
  #timer = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    for (const sign of ["online", "pageshow"]) addEventListener(sign, () => this.#wake());
    document.addEventListener("visibilitychange", () => this.#wake());
  }

  /** @param {string} name */
  joinAs(name) {
    if (hasASeat() || name !== this.#name) this.#giveUpTheSeat();
    this.#name = name;
    this.returnToTheSeat();
  }

  returnToTheSeat({ asks = false } = {}) {
    this.#asksToComeBack = asks;
    this.#isWanted = true;
    this.#connect();
  }

  close() {
    this.#isWanted = false;
    this.#hangUp();
  }

  /**
   * Sends a line, and resolves once the host has answered. One that is stored outlives a reload.
   * @param {string} text
   * @returns {Promise<void>}
   */
  send(text, { stored = true } = {}) {
    return new Promise((settle) => {
      this.#outbox.push({ text, stage: this.#stage, stored, settle });
      if (this.#outbox.length === 1) this.#flush();
      this.#store();
    });
  }

  #store() {
    unanswered.set(this.#outbox.filter(({ stored }) => stored));
  }

  #dropTheLines() {
    for (const line of this.#outbox.splice(0)) line.settle?.();
    this.#store();
  }

  #giveUpTheSeat() {
    this.#dropTheLines();
    seat.set("");
    offer.set("");
  }

  #connect() {
    this.#hangUp();
    // With a token of its own making, the page can return even if the welcome is lost.
    if (!offer.get()) offer.set(crypto.getRandomValues(new Uint32Array(5)).join("-"));
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}${ROOM}/socket`);
    this.#socket.onopen = () => this.#sayHello();
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#lost();
    this.#after(2 * PATIENCE_MS, () => this.#lost());
  }

  #sayHello() {
    this.#ask({
      type: "hello",
      protocol: PROTOCOL,
      client: "page",
      name: this.#name,
      seat: seat.get() || null,
      offer: offer.get(),
      since: 0,
      events: false,
      seen: seen.get(),
      asks: this.#asksToComeBack,
    });
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#isReady = false;
  }

  /** @param {Welcome | Update | Rejected} message */
  #receive(message) {
    if (message.type === "update") return this.#updated(message);
    if (message.type === "rejected") return this.#rejected(message);
    seat.set(message.seat);
    this.#lastId = message.last;
    this.#asksToComeBack = false;
  }

  /** @param {Rejected} message */
  #rejected(message) {
    const { reason, asked } = message;
    if (reason === "seat" || reason === "moved") this.#giveUpTheSeat();
    if (reason === "removed") this.#dropTheLines();
    if (!asked) this.#asksToComeBack = false;
    if (reason === "rate") {
      this.#lost({ wasTooFast: true });
    } else if (asked || (reason === "removed" && hasASeat())) {
      // The host may let the player in at any moment, and the page then follows by itself.
      this.#hangUp();
      this.#after(KNOCK_AGAIN_MS, () => this.#wake());
    } else {
      this.close();
    }
    this.#listener.rejected(message);
  }

  /** @param {Update} message */
  #updated({ ack, reset, stage, view }) {
    const answered = this.#outbox[0]?.id === ack ? this.#outbox.shift() : null;
    const hasReturned = !this.#isReady;
    this.#lastId = Math.max(this.#lastId, ack ?? 0);
    this.#stage = stage;
    this.#store();
    if (answered || !this.#outbox.length) this.#failures = 0;
    this.#scene = { ...this.#scene, ...view.scene };
    seen.set(this.#scene.seen);
    this.#listener.show(this.#scene, reset);
    answered?.settle?.();
    if (!this.#socket) return;
    this.#isReady = true;
    // While a line is on its way, only its answer shows that the link works in both directions.
    if (answered || hasReturned || !this.#outbox.length) this.#flush();
  }

  #flush() {
    if (!this.#isReady) return;
    const line = this.#outbox[0];
    if (!line) return this.#after(QUIET_MS, () => this.#probe());
    line.id ??= this.#lastId + 1;
    this.#store();
    this.#ask({ type: "line", id: line.id, text: line.text, stage: line.stage });
  }

  /** Checks the link. A page cannot ping, but a line that was played is acknowledged again. */
  #probe() {
    if (!this.#outbox.length) this.#ask({ type: "line", id: this.#lastId, text: "" });
  }

  /** @param {object} message */
  #ask(message) {
    this.#socket?.send(JSON.stringify(message));
    this.#after(PATIENCE_MS, () => this.#lost());
  }

  #lost({ wasTooFast = false } = {}) {
    this.#hangUp();
    const backoff = Math.min(FIRST_RETRY_MS * 2 ** this.#failures, LONGEST_RETRY_MS);
    this.#failures += 1;
    // The wait is random, so that a whole class does not come back in the same instant.
    const wait = (wasTooFast ? PATIENCE_MS : backoff) * (0.5 + Math.random() / 2);
    this.#after(wait, () => this.#wake());
    this.#listener.lost(this.#failures);
    if (this.#failures > 1) this.#lookForTheRoom();
  }

  /** Finds out whether the room has gone. A socket that is refused does not say why. */
  async #lookForTheRoom() {
    const answer = await fetch(ROOM, { method: "HEAD" }).catch(() => null);
    if (answer?.status !== 404 || !this.#isWanted) return;
    this.close();
    this.#listener.gone();
  }

  /** Mends the link. A hidden tab stays away, or it would take the seat from the one in use. */
  #wake() {
    if (!this.#isWanted || document.hidden) return;
    if (!this.#socket) this.#connect();
    else if (this.#isReady) this.#probe();
  }

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
