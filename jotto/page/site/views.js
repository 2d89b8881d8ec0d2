// Draws a view: a game, a menu or a review, and whatever passes over it.

import { $, button, el, fill, whenChanged, write } from "../dom.js";
import {
  closeQuestion,
  onAnswer,
  saveFile,
  showNotice,
  showQuestion,
  showToCopy,
} from "./dialogs.js";
import { Game } from "./game.js";
import { showGrid } from "./grid.js";
import { showMenu } from "./menu.js";
import { showReview } from "./review.js";

/** @import { Play } from "../table.js" */
/** @import { Passing, View } from "../types.js" */
/** @import { Request } from "./engine.js" */
/**
 * Makes a request about the page that is open.
 * @typedef {(request: Request, options?: {file?: Uint8Array, busy?: string}) => unknown} Tell
 */

/**
 * Gives one of jotto's own titles its capital. One that has any already is somebody's own.
 * @param {string} text
 */
const capitalised = (text) =>
  text === text.toLowerCase() ? text.charAt(0).toUpperCase() + text.slice(1) : text;

/**
 * @param {string} title
 * @param {string} status
 */
function showHeading(title, status) {
  write($("page-title"), capitalised(title));
  write($("page-status"), status);
}

/** @param {Passing} passing */
export function showPassing({ notice, asking, to_copy, download }) {
  showNotice(notice);
  if (asking) showQuestion(asking);
  else closeQuestion();
  if (to_copy) showToCopy(to_copy);
  if (download) saveFile(download);
}

export class Views {
  game;
  #tell;
  /** @type {View | null} */
  #shown = null;

  /**
   * @param {Play} send
   * @param {Tell} tell
   */
  constructor(send, tell) {
    this.#tell = tell;
    this.game = new Game(send, (name) => tell({ type: "Follow", name }));
    onAnswer((text) => tell({ type: "Answer", text }));
    $("back").addEventListener("click", () => tell({ type: "Leave" }));
    document.addEventListener("keydown", ({ key }) => {
      const isBusy = document.querySelector("dialog[open], :fullscreen, input.field:focus");
      const canLeave = !$("page").hidden && !isBusy;
      if (key === "Escape" && canLeave) tell({ type: "Leave" });
    });
  }

  /** @param {View} view */
  show(view) {
    const isAnother = view.visit !== this.#shown?.visit;
    this.#shown = view;
    document.body.classList.toggle("still", !view.has_motion);
    document.body.classList.toggle("home", view.is_home);
    $("door").hidden = true;
    $("page").hidden = Boolean(view.scene);
    this.#showWarning(view.warning);
    if (view.scene) this.game.show(view.scene);
    else this.#showPage(view, isAnother);
    const title = view.scene?.title ?? $("page-title").textContent;
    document.title = view.is_home ? "jotto" : `${capitalised(title ?? "")} · jotto`;
    if (isAnother) this.#arrive(view);
  }

  /**
   * @param {View} view
   * @param {boolean} isAnother
   */
  #showPage({ menu, review, is_home }, isAnother) {
    this.game.hide();
    $("back").hidden = is_home;
    $("masthead").hidden = $("footer").hidden = !is_home;
    write($("page-notice"), menu?.notice ?? "");
    showMenu(menu, (position) => (value, file) => {
      const item = this.#shown?.menu?.items[position];
      if (!item) return;
      this.#tell({ type: "Choose", position, label: item.label, value }, { file, busy: item.busy });
    });
    showGrid(menu?.grid ?? null, isAnother, (row, column, text) => {
      this.#tell({ type: "Edit", row, column, text });
    });
    if (menu) showHeading(is_home ? "jotto" : menu.title, menu.status);
    if (!review) fill($("review"));
    else if (isAnother) showReview(review, { retry: this.#retry, headed: showHeading });
  }

  /** @type {import("./review.js").Retry} */
  #retry = (sheet, row) => this.#tell({ type: "Retry", sheet, row });

  /**
   * Puts the focus where a new page begins.
   * @param {View} view
   */
  #arrive({ scene }) {
    scrollTo(0, 0);
    if (!scene) $("page-title").focus({ preventScroll: true });
    else if (scene.entry) this.game.typing.focus();
    else $("way-on").querySelector("button")?.focus();
  }

  #showWarning = whenChanged((/** @type {string} */ text) => {
    const backup = button("Back up", () => this.#tell({ type: "Follow", name: "backup" }));
    fill($("warning"), text ? [el("span", {}, text), backup] : []);
  });
}
