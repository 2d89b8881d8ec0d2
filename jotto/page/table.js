// Draws a scene: each of its parts goes to its own place on the screen.

import { ask, drawButton, withdrawQuestion } from "./actions.js";
import { drawBlocks } from "./blocks.js";
import { showBoards } from "./board.js";
import { showClock } from "./clock.js";
import { $, button, el, fill, find, whenChanged, write } from "./dom.js";
import { TypingRow } from "./entry.js";
import { Keyboard } from "./keyboard.js";
import { showPlayers } from "./players.js";
import { onScored, showScoring } from "./scoring.js";
import { setWidth } from "./tiles.js";

/** @import { Act } from "./actions.js" */
/** @import { Block } from "./blocks.js" */
/** @import { Action, Earlier, Ending, Look, Refusal, Scene } from "./types.js" */
/**
 * Sends a line, and resolves to whether it was refused.
 * @typedef {(text: string, options?: {stored?: boolean}) => Promise<boolean>} Play
 */

const ABOVE_RESULT_PX = 120;
const help = find("help", HTMLDialogElement);

const showLook = whenChanged((/** @type {Look} */ look) => {
  document.body.classList.toggle("jots", look.counts.length === 1);
  document.body.classList.toggle("pegs", Boolean(look.keys[0].colour));
  fill($("guide"), drawBlocks(look.guide, { look }));
});

/** A phone has room only for the numbers of "Round 2 of 5". */
const showTitle = whenChanged((/** @type {string} */ text) => {
  const numbers = text.replace(/^Round /, "");
  fill($("title"), numbers !== text && el("span.roomy", {}, "Round "), numbers);
});

const showEarlier = whenChanged(
  /**
   * @param {Earlier | null} earlier
   * @param {Look} look
   * @param {boolean} hasBegun
   */
  (earlier, look, hasBegun) => {
    const panel = find("earlier", HTMLDetailsElement);
    panel.hidden = !earlier;
    if (!earlier) return void fill(panel);
    const summary = el("summary", {}, el("b", {}, "Previous round: "), earlier.summary);
    fill(panel, summary, drawBlocks(earlier.blocks, { look }));
    panel.open = earlier.is_unread && !hasBegun;
  },
);

/** @param {Refusal | null} refusal */
function showRefusal(refusal) {
  write($("message"), refusal ? `${refusal.cause} ${refusal.remedy}`.trim() : "");
}

function scrollToNewest() {
  const [boards, result] = [$("boards"), $("result")];
  const lastRow = boards.offsetHeight && boards.offsetTop + boards.offsetHeight;
  $("sheet").scrollTop = result.hidden ? lastRow : result.offsetTop - ABOVE_RESULT_PX;
}

/**
 * Scrolls only when there is something new, since the player may have scrolled back.
 * @type {(...news: unknown[]) => void}
 */
const showNewest = whenChanged(scrollToNewest);

export class Table {
  /** @type {Play} */
  #send;
  /** @type {Act} */
  #act;
  #typing;
  #keyboard;
  #serial = -1;

  /**
   * @param {Play} send
   * @param {Act} [follow] Does an action that leads away from the game.
   */
  constructor(send, follow) {
    this.#act = (action) => (action.line ? this.#send(action.line) : follow?.(action));
    this.#send = async (text, options) => {
      showRefusal(null);
      if (text.trim() !== ":help") return send(text, options);
      help.showModal();
      return false;
    };
    this.#typing = new TypingRow(this.#send);
    this.#keyboard = new Keyboard(this.#typing, this.#send);
    onScored(this.#send);
    new ResizeObserver(scrollToNewest).observe($("sheet"));
    $("show-help").addEventListener("click", () => help.showModal());
  }

  get typing() {
    return this.#typing;
  }

  /**
   * @param {Scene} scene
   * @param {string} title
   */
  show(scene, title = scene.round_name || "jotto") {
    const { look, sides, entry, actions } = scene;
    const hasBegun = sides.some((side) => side.rows.length > 0);
    const breaks = sides.find((side) => side.is_in_play)?.breaks ?? [];
    $("door").hidden = true;
    $("table").hidden = false;
    setWidth(document.body, look.length, breaks);
    showLook(look);
    showTitle(title);
    write($("me"), scene.you);
    write($("clue"), scene.clue.join(" "));
    showClock(scene.clock);
    showPlayers(scene.players);
    showEarlier(scene.earlier, look, hasBegun);
    showBoards(look, sides, scene.you, scene.refusal?.rows ?? scene.lit);
    this.#showTalk(scene.talk, hasBegun, look, actions);
    this.#showEnding(scene.ending, actions);
    this.#showExits(
      actions.filter((action) => action.question),
      scene.seen,
    );
    this.#showWayOn(scene.way_on);
    const isScoring = entry?.wanted === "feedback";
    this.#typing.show(look, isScoring ? null : entry, breaks);
    this.#keyboard.show(scene, breaks);
    showScoring(look, isScoring ? entry : null);
    showRefusal(scene.refusal);
    this.#showChoices(entry?.choices ?? []);
    if (scene.serial !== this.#serial) this.#actOnce(scene);
    const rowCounts = sides.map((side) => side.rows.length);
    showNewest(rowCounts, scene.seen, entry?.wanted, scene.ending?.blocks.length);
  }

  /** @param {Scene} scene */
  #actOnce({ serial, shuffled, question }) {
    this.#serial = serial;
    if (shuffled.length) this.#typing.replace(shuffled.join(""));
    if (question) ask(question, () => this.#send(question.line));
  }

  /** Until there are rows, what is said has their place. */
  #showTalk = whenChanged(
    /**
     * @param {Block[]} talk
     * @param {boolean} hasBegun
     * @param {Look} look
     * @param {Action[]} actions
     */
    (talk, hasBegun, look, actions) => {
      const drawn = drawBlocks(talk, { look, actions, act: this.#act });
      fill($("opening"), !hasBegun && drawn);
      fill($("talk"), hasBegun && drawn);
    },
  );

  #showEnding = whenChanged(
    /**
     * @param {Ending | null} ending
     * @param {Action[]} actions
     */
    (ending, actions) => {
      const result = $("result");
      const wasHidden = result.hidden;
      result.hidden = !ending;
      fill(result, ending && drawBlocks(ending.blocks, { actions, act: this.#act }));
      result.classList.toggle("won", Boolean(ending?.is_won));
      if (ending && wasHidden) result.focus({ preventScroll: true });
    },
  );

  /**
   * A question that is still open when the round or its exits change is withdrawn.
   * @type {(exits: Action[], round: string) => void}
   */
  #showExits = whenChanged((exits) => {
    withdrawQuestion();
    const buttons = exits.map((/** @type {Action} */ action) => drawButton(action, this.#act));
    fill($("exits"), buttons);
  });

  #showChoices = whenChanged((/** @type {string[]} */ choices) => {
    const buttons = choices.map((choice) => button(choice, () => this.#send(choice)));
    fill($("choices"), buttons);
  });

  #showWayOn = whenChanged((/** @type {Action | null} */ action) => {
    const wayOn = action && drawButton(action, this.#act, "button.primary");
    fill($("way-on"), wayOn);
    wayOn?.focus({ preventScroll: true });
  });
}
