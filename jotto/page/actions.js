// Actions as buttons, and the question that comes before one that cannot be taken back.

import { $, el, find, write } from "./dom.js";

/** @import { Action } from "./types.js" */
/** @typedef {(line: string) => unknown} Send */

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
 * @param {Send} send
 */
export function drawButton(action, send, kind = "button") {
  const button = el(kind, { type: "button" }, action.label);
  const act = () => send(action.line);
  button.addEventListener("click", () => (action.question ? ask(action, act) : act()));
  return button;
}
