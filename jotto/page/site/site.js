// The site: it starts Python, passes it what the player does, and keeps the address up to date.

import { $ } from "../dom.js";
import { showNotice } from "./dialogs.js";
import { EarlyBoard, hadMotion, remember } from "./early.js";
import { Engine, EngineError } from "./engine.js";
import { keepForOffline, lookForAnUpdate } from "./offline.js";
import { OvertakenError, Store } from "./store.js";
import { Views, showPassing } from "./views.js";
import { explain, showBusy, showDoor, showIdle, showProgress } from "./waiting.js";

/** @import { Request } from "./engine.js" */
/** @import { View } from "../types.js" */

/** These are not the player's doing, so they disturb nothing that is on the screen. */
const QUIET = ["WorkOn", "Preview", "Return"];

const address = () => location.hash.slice(1);

/** How long a view waits for a press that may never become a click. */
const LONGEST_PRESS_MS = 700;

/**
 * Settles once the press that is under way has been acted on. Pressing a button ends the edit of a
 * field, and if the answer to that edit moved the button, the press would be lost.
 * @type {Promise<unknown>}
 */
let press = Promise.resolve();
addEventListener("mousedown", () => {
  press = new Promise((resolve) => {
    addEventListener("click", resolve, { once: true });
    setTimeout(resolve, LONGEST_PRESS_MS);
  });
});

class Site {
  #store = new Store(() => this.#stepAside());
  #opened = this.#store.open();
  #views = new Views(
    (line) => this.#send(line),
    (request, options) => this.#tell(request, options),
  );
  #early = EarlyBoard.at(address());
  #downloaded = 0;
  #engine = this.#newEngine();
  /** @type {Promise<unknown>} */
  #started = Promise.resolve();
  /** @type {View | null} */
  #view = null;
  /** Whether the running worker has shown anything. If not, starting another would not help. */
  #hasWorked = false;
  #isComplete = false;
  #hasAskedToKeep = false;
  #unanswered = 0;
  /** Slow work that has failed is not begun again by itself, or it would fail for ever. */
  #workFailedAt = "";

  constructor() {
    document.body.classList.toggle("still", !hadMotion());
    if (this.#early) this.#views.game.show(this.#early.scene);
    this.#showProgress();
    this.#views.game.typing.watch = (text) => {
      if (this.#view?.scene?.has_assist) this.#tell({ type: "Preview", text });
    };
    addEventListener("popstate", () => this.#navigate());
    addEventListener("online", () => this.#complete());
    document.addEventListener("visibilitychange", () => this.#comeBack());
    this.#started = this.#start();
  }

  #newEngine() {
    return new Engine(this.#store, this.#opened, {
      progress: (share) => {
        this.#downloaded = share;
        if (!this.#hasWorked) this.#showProgress();
      },
      failed: (error) => this.#recover(error),
    });
  }

  #showProgress() {
    showProgress(this.#downloaded, Boolean(this.#early?.guesses.length));
  }

  /** Opens the address once Python is ready, with any guesses that were entered meanwhile. */
  async #start() {
    try {
      await this.#engine.ready;
    } catch {
      return; // `#recover` has been told.
    }
    const { game } = this.#views;
    const early = this.#early;
    const opening = { address: address(), early: early?.guesses, rows_seen: early?.rowsSeen };
    this.#early = null;
    const view = await this.#ask({ type: "Open", ...opening });
    if (!view) return;
    early?.forget();
    const typed = early && game.typing.text;
    this.#show(view, { replacing: true });
    showPassing(view.passing);
    if (typed || view.passing.retype) game.typing.replace(typed || view.passing.retype);
    performance.mark("first prompt");
    this.#complete();
  }

  /** Fetches the rest of the site, and then has all of it kept for use without a network. */
  async #complete() {
    if (this.#isComplete || !this.#hasWorked) return;
    const hasAllCome = await this.#engine.fetchLateParts().catch(() => false);
    if (!hasAllCome || this.#isComplete) return;
    this.#isComplete = true;
    keepForOffline();
  }

  /**
   * Plays a line, and resolves to whether it was refused.
   * @param {string} line
   */
  async #send(line) {
    if (this.#early && !line.trimStart().startsWith(":")) {
      const isKept = this.#early.enter(line);
      this.#views.game.show(this.#early.scene);
      this.#showProgress();
      return !isKept;
    }
    const view = await this.#tell({ type: "Send", line });
    const isRefused = !view || Boolean(view.scene?.refusal);
    // This takes a second, which is not noticed while the player thinks about the next guess.
    const isThinking = view?.scene?.entry && !view.scene.entry.is_spelling && !isRefused;
    if (isThinking && this.#isComplete && !this.#unanswered) this.#engine.warmUp();
    return isRefused;
  }

  /**
   * Makes a request about the page that is open, and shows what comes of it.
   * @param {Request} request
   * @param {{file?: Uint8Array, busy?: string}} [options]
   */
  async #tell(request, options) {
    await this.#started;
    const view = await this.#ask({ visit: this.#view?.visit ?? "", ...request }, options);
    if (!view) return null;
    await press;
    const isQuiet = QUIET.includes(request.type);
    this.#show(view, { replacing: isQuiet || request.type === "Open" });
    if (!isQuiet) showPassing(view.passing);
    return view;
  }

  /**
   * Resolves to Python's answer, or to null if there will be none.
   * @param {Request} request
   * @param {{file?: Uint8Array, busy?: string}} [options]
   */
  async #ask(request, { file, busy } = {}) {
    const engine = this.#engine;
    if (!QUIET.includes(request.type)) showBusy(busy || "Thinking…", () => engine.fail("stopped"));
    this.#unanswered += 1;
    try {
      return await engine.request(request, file);
    } catch (error) {
      if (error instanceof OvertakenError) this.#stepAside();
      else if (!(error instanceof EngineError)) throw error;
      return null;
    } finally {
      this.#unanswered -= 1;
      if (!this.#unanswered && engine === this.#engine) showIdle();
    }
  }

  /**
   * @param {View} view
   * @param {{replacing: boolean}} how Whether it takes the last page's place in the history.
   */
  #show(view, { replacing }) {
    const isAnother = view.visit !== this.#view?.visit;
    this.#view = view;
    this.#hasWorked = true;
    if (isAnother && !replacing) history.pushState(view.visit, "", `#${view.address}`);
    else if (isAnother || replacing || view.address !== address()) this.#noteAddress(view);
    this.#views.show(view);
    remember(view);
    if (view.scene?.ending && !this.#hasAskedToKeep) {
      this.#hasAskedToKeep = true;
      this.#store.askToKeep();
    }
    const mayWorkOn = !this.#unanswered && view.address !== this.#workFailedAt;
    if (view.has_work_left && mayWorkOn) this.#tell({ type: "WorkOn" });
  }

  /** @param {View} view */
  #noteAddress({ visit, address: shown }) {
    // Safari allows only so many changes a minute.
    if (visit !== history.state || shown !== address())
      history.replaceState(visit, "", `#${shown}`);
  }

  /** Follows the browser's Back and Forward, or a link into the site that was opened in this tab. */
  #navigate() {
    if (!this.#view) return location.reload();
    this.#tell({ type: "Open", address: address(), visit: history.state ?? "" });
  }

  #comeBack() {
    if (document.hidden || !this.#hasWorked) return;
    this.#tell({ type: "Return" });
    this.#complete();
    lookForAnUpdate();
  }

  /**
   * Starts another worker on the saved files, at the same address.
   * @param {EngineError} error
   */
  #recover({ message: cause }) {
    const couldWork = this.#hasWorked;
    if (this.#view?.has_work_left) this.#workFailedAt = this.#view.address;
    this.#hasWorked = false;
    if (!couldWork) {
      this.#views.game.hide();
      return showDoor({ message: explain(cause), label: "Try again" });
    }
    showIdle();
    this.#engine = this.#newEngine();
    this.#showProgress();
    this.#started = this.#start().then(() => {
      if (this.#hasWorked) showNotice({ text: `${explain(cause)} Nothing was lost.`, ink: "warm" });
    });
  }

  #stepAside() {
    this.#engine.close();
    this.#hasWorked = false;
    this.#views.game.hide();
    showDoor({ status: "jotto is open in another tab.", label: "Play here" });
  }
}

// `check.js` has put a message here if this browser lacks something.
if (!$("door-message").textContent) new Site();
