// A game on the site: the table that a room has too, with what one player needs around it.

import { askThen, drawButton } from "../actions.js";
import { $, button, el, fill, find, whenChanged, write } from "../dom.js";
import { Table } from "../table.js";
import { showToCopy } from "./dialogs.js";

/** @import { Act } from "../actions.js" */
/** @import { Play } from "../table.js" */
/** @import { Action, Scene } from "../types.js" */

const CONTINUE = ":continue";
/** These have a button among the keys. */
const AT_HAND = [":hint", "pass"];
/** These are done with the keys, need more typing, or are already in sight. */
const NOT_LISTED = [":mark", ":try", ":fix", ":board", ":help", ":quit"];
const AFTER_A_GAME = ["review"];
const HOUSE = "M4 11.5 12 5l8 6.5M6.5 10v9h11v-9";
const DOTS = "M5.5 12h.1M12 12h.1M18.5 12h.1";

/**
 * @param {string} label
 * @param {string} outline
 * @param {() => unknown} pressed
 */
function drawIconButton(label, outline, pressed) {
  const element = button("", pressed, "button.round");
  const icon = $("back").firstElementChild?.cloneNode(true);
  if (icon instanceof SVGElement) icon.firstElementChild?.setAttribute("d", outline);
  element.setAttribute("aria-label", label);
  return fill(element, icon);
}

export class Game {
  #table;
  #send;
  /** @type {Act} */
  #act;
  #timer = 0;
  #atHand = el("span.contents");
  #more = drawIconButton("More", DOTS, () => find("more", HTMLDialogElement).showModal());
  #status = el("span.status");
  #ahead = el("div.ahead", { "aria-hidden": "true" });
  #afterwards = el("span.contents");

  /**
   * @param {Play} send
   * @param {(name: string) => unknown} follow
   */
  constructor(send, follow) {
    this.#send = send;
    this.#act = ({ line, name }) => (line ? send(line) : follow(name));
    this.#table = new Table(send, this.#act);
    $("title").parentElement?.before(drawIconButton("Home", HOUSE, () => follow("home")));
    $("title").after(this.#status);
    $("show-help").after(this.#more);
    $("mark").after(this.#atHand);
    $("entry").after(this.#ahead);
    const bar = el("div.ways");
    $("way-on").before(bar);
    bar.append(this.#afterwards, $("way-on"));
    this.#more.classList.add("dots");
  }

  get typing() {
    return this.#table.typing;
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#table.show(scene, scene.title);
    write(this.#status, scene.status.join(" · "));
    this.#showCommands(scene.actions);
    this.#showAfterwards(scene);
    this.#showRowsAhead(scene.entry?.number ? scene.rows_ahead - scene.entry.number : 0, scene);
    $("table").classList.toggle("asking", !scene.rows_ahead && !scene.entry?.is_a_code);
    $("table").classList.toggle("choosing", Boolean(scene.entry?.choices.length));
    clearTimeout(this.#timer);
    if (!scene.moves_on_after) return;
    this.#timer = setTimeout(() => this.#send(CONTINUE), scene.moves_on_after * 1000);
  }

  hide() {
    clearTimeout(this.#timer);
    $("table").hidden = true;
  }

  #showCommands = whenChanged((/** @type {Action[]} */ actions) => {
    const atHand = actions.filter(({ name }) => AT_HAND.includes(name));
    fill(
      this.#atHand,
      atHand.map((action) => drawButton(action, this.#act)),
    );
    const listed = actions.filter(({ name }) => !NOT_LISTED.includes(name));
    const buttons = listed.map((action) => {
      const label = [el("span.label", {}, action.label), el("small.about", {}, action.purpose)];
      const chosen = () => {
        find("more", HTMLDialogElement).close();
        this.typing.focus();
        askThen(action, this.#act);
      };
      return button(label, chosen, "button.item");
    });
    fill($("commands"), buttons);
  });

  /** @param {Scene} scene */
  #showAfterwards({ actions, ending }) {
    const offered = actions.filter(({ name }) => AFTER_A_GAME.includes(name));
    const toCopy = ending?.blocks.find((block) => block.type === "ToCopy");
    this.#drawAfterwards(offered, toCopy);
  }

  #drawAfterwards = whenChanged(
    /**
     * @param {Action[]} offered
     * @param {import("../types.js").ToCopy} [toCopy]
     */
    (offered, toCopy) => {
      const label = toCopy?.name === "reply" ? "Reply" : "Share";
      const sharing = toCopy && button(label, () => showToCopy(toCopy, { atOnce: true }));
      const buttons = offered.map((action) => drawButton(action, this.#act));
      fill(this.#afterwards, buttons, sharing);
    },
  );

  /**
   * Lays out the empty rows. The style sheet shows as many as there is room for.
   * @param {number} count
   * @param {Scene} scene
   */
  #showRowsAhead(count, { look, sides }) {
    const tiles = () =>
      Array.from({ length: look.length }, () => el("span.tile", {}, el("span.face")));
    const row = () =>
      el("div.row", {}, el("span"), el("div.tiles", {}, tiles()), el("span.feedback", {}, el("i")));
    const isPlain = sides.length === 1 && !sides[0].breaks.length;
    fill(this.#ahead, Array.from({ length: isPlain ? Math.max(0, count) : 0 }, row));
  }
}
