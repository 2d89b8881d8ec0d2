// Actions as buttons, and the question that comes before one that cannot be taken back.

import { $, button, find, write } from "./dom.js";

/** @import { Action } from "./types.js" */
/** @typedef {(action: Action) => unknown} Act */

const dialog = find("ask", HTMLDialogElement);

/**
 * Asks a question, and does something if the answer is yes.
 * @param {Pick<Action, "question" | "consequence" | "label">} words
 * @param {() => unknown} agreed
 */
export function ask({ question, consequence, label }, agreed) {
  write($("question"), question);
  write($("consequence"), consequence);
  write($("agree"), label);
  $("agree").onclick = agreed;
  if (!dialog.open) dialog.showModal();
}

export const withdrawQuestion = () => dialog.close();

/**
 * @param {Action} action
 * @param {Act} act
 */
export function drawButton(action, act, kind = "button") {
  const element = button(action.label, () => askThen(action, act), kind);
  element.setAttribute("value", action.name);
  return element;
}

/**
 * Does an action, after its question if it has one.
 * @param {Action} action
 * @param {Act} act
 */
export function askThen(action, act) {
  if (action.question) ask(action, () => act(action));
  else act(action);
}
