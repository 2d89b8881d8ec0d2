// The board that is drawn while Python starts, and the guesses that are entered on it.

import { $ } from "../dom.js";
import { kept } from "../memory.js";
import { typedKeys } from "../tiles.js";
import { NAME } from "./store.js";

/** @import { Scene, View } from "../types.js" */

const BUILD = new URL("../..", import.meta.url).pathname;
const DAILY = "daily/word";

/** Today's boards as they were last seen, by address. A scene holds no secret. */
const seen = kept("localStorage", `${NAME} boards`, {
  build: "",
  day: "",
  hasMotion: true,
  scenes: /** @type {Record<string, Scene>} */ ({}),
});
const entered = kept("sessionStorage", `${NAME} early guesses`, {
  board: "",
  guesses: /** @type {string[]} */ ([]),
});

/** Returns the date on this device, as in 2030-01-31. */
function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export const hadMotion = () => seen.get().hasMotion;

/**
 * Keeps a view's board for the next visit, with those of today's dailies.
 * @param {View} view
 */
export function remember({ address, day, scene, has_motion }) {
  const before = seen.get();
  const earlier = before.day === day && before.build === BUILD ? Object.entries(before.scenes) : [];
  const scenes = Object.fromEntries(earlier.filter(([each]) => each.startsWith("daily/")));
  if (scene) scenes[address] = { ...scene, refusal: null, question: null, shuffled: [] };
  seen.set({ build: BUILD, day, hasMotion: has_motion, scenes });
}

/**
 * Returns the scene that an address will open, if that can be known without Python.
 * @param {string} address
 * @returns {Scene | undefined}
 */
function sceneAt(address) {
  const { build, day, scenes } = seen.get();
  if (day === today() && address in scenes) return build === BUILD ? scenes[address] : undefined;
  const [kind, mode] = address.split("/");
  // A player who has been here before may have other rules for a new game.
  const isBlank = kind === "daily" || (kind === "play" && !day);
  return isBlank ? JSON.parse($("first-boards").textContent ?? "")[mode] : undefined;
}

export class EarlyBoard {
  #blank;
  #name;

  /**
   * @param {string} address
   * @param {Scene} scene
   */
  constructor(address, scene) {
    this.#blank = scene;
    this.#name = `${today()} ${address} ${this.rowsSeen}`;
  }

  /**
   * Returns the board for an address, if it is known and is waiting for a guess.
   * @param {string} address
   */
  static at(address) {
    const scene = sceneAt(address || DAILY);
    const takesAGuess = scene?.entry?.wanted === "guess" && scene.sides?.length === 1;
    const isPlain = takesAGuess && scene.entry?.number && !scene.entry.is_spelling;
    return isPlain ? new EarlyBoard(address || DAILY, scene) : null;
  }

  get rowsSeen() {
    return this.#blank.sides[0].rows.length;
  }

  /** They outlive a reload, which is what people do when a page is slow. */
  get guesses() {
    const { board, guesses } = entered.get();
    return board === this.#name ? guesses : [];
  }

  /**
   * Keeps a guess for Python to judge, if it fills a row.
   * @param {string} guess
   */
  enter(guess) {
    const { look } = this.#blank;
    const fillsARow = typedKeys(look, guess).keys.length === look.length;
    if (fillsARow) entered.set({ board: this.#name, guesses: [...this.guesses, guess] });
    return fillsARow;
  }

  forget() {
    entered.set({ board: "", guesses: [] });
  }

  /** @returns {Scene} The board, with a row that has no score yet for each guess. */
  get scene() {
    const { look, sides, entry } = this.#blank;
    if (!(entry && this.guesses.length)) return this.#blank;
    const rows = [...sides[0].rows];
    for (const guess of this.guesses) {
      const { keys } = typedKeys(look, guess);
      rows.push({
        number: rows.length + 1,
        code: keys.map(({ symbol }) => symbol).join(""),
        labels: keys.map(({ label }) => label),
        notes: keys.map(() => ""),
        counts: [],
        spoken: guess,
        is_solved: false,
        is_wrong: false,
        left: null,
      });
    }
    const next = {
      ...entry,
      number: rows.length + 1,
      turn: `early ${rows.length}`,
      label: "Your next guess",
    };
    return { ...this.#blank, sides: [{ ...sides[0], rows }], entry: next, talk: [] };
  }
}
