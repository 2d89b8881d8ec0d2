// What is shown over a page for a moment: a question, text to share, a notice or a download.

import { drawToCopy } from "../copying.js";
import { $, button, el, fill, find, write } from "../dom.js";

/** @import { Asking, Download, Line, ToCopy } from "../types.js" */

const asking = find("asking", HTMLDialogElement);
const shortAnswer = find("answer", HTMLInputElement);
const longAnswer = find("long-answer", HTMLTextAreaElement);

/** @param {(text: string) => unknown} answered */
export function onAnswer(answered) {
  $("asking-cancel").addEventListener("click", () => asking.close());
  $("asking-form").addEventListener("submit", (event) => {
    event.preventDefault();
    answered(longAnswer.hidden ? shortAnswer.value : longAnswer.value);
  });
}

/** @param {Asking} question */
export function showQuestion({ text, is_hidden, is_long, trouble }) {
  const answer = is_long ? longAnswer : shortAnswer;
  for (const field of [shortAnswer, longAnswer]) field.hidden = field.disabled = field !== answer;
  write($("asking-label"), text);
  write($("asking-trouble"), trouble);
  // A password field would have the browser offer to keep the secret.
  answer.classList.toggle("covered", is_hidden);
  if (is_hidden || !trouble) answer.value = "";
  if (!asking.open) asking.showModal();
  answer.focus();
}

export function closeQuestion() {
  asking.close();
  shortAnswer.value = longAnswer.value = "";
}

/**
 * Shows text to share. With `atOnce`, the share sheet opens or the text is copied too.
 * @param {ToCopy} toCopy
 */
export function showToCopy(toCopy, { atOnce = false } = {}) {
  const drawn = drawToCopy(toCopy);
  fill($("to-copy"), drawn);
  find("sharing", HTMLDialogElement).showModal();
  const first = drawn.querySelector("button");
  first?.focus();
  if (atOnce) first?.click();
}

/** @param {Pick<Line, "text" | "ink"> | null} line */
export function showNotice(line) {
  const dismiss = button("OK", () => showNotice(null));
  fill($("notice"), line ? [el(`span.${line.ink}`, {}, line.text), dismiss] : []);
}

/** @param {Download} download */
export function saveFile({ name, media_type, data }) {
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  const url = URL.createObjectURL(new Blob([bytes], { type: media_type }));
  el("a", { href: url, download: name }).click();
  showNotice({ text: `${name} has gone to your downloads.`, ink: "good" });
}
