// Giving feedback on the rival's guess, in a match where the secret is kept on paper.

import { el, fill, find, whenChanged, within } from "./dom.js";

/** @import { Play } from "./table.js" */
/** @import { Entry, Look } from "./types.js" */

const form = find("scoring", HTMLFormElement);

/**
 * @param {string} kind
 * @param {number} most
 */
function drawChoices(kind, most) {
  const choices = Array.from({ length: most + 1 }, (_, count) => {
    const radio = el("input", { type: "radio", name: kind, value: count, required: "" });
    return el("label", {}, radio, String(count));
  });
  return el("fieldset", {}, el(`legend.legend.${kind}`, {}, `${kind}s`), choices);
}

export const showScoring = whenChanged(
  (/** @type {Look} */ look, /** @type {Entry | null} */ entry) => {
    form.hidden = !entry;
    if (!entry) return;
    // Jots alone do not tell the secret from its anagram.
    const found =
      look.counts.length === 1 &&
      el("button", { value: "yes", formnovalidate: "" }, "That is my secret");
    fill(
      form,
      el("h2", { id: "scoring-title" }, entry.label),
      look.counts.map((kind) => drawChoices(kind, look.length)),
      el("div.actions", {}, el("button.primary", {}, "Send"), found),
    );
    form.setAttribute("aria-labelledby", "scoring-title");
    form.querySelector("input")?.focus();
  },
);

/** @param {Play} send */
export function onScored(send) {
  let isSending = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    await send(
      event.submitter?.getAttribute("value") ?? [...new FormData(form).values()].join(" "),
    );
    isSending = false;
  });
  form.addEventListener("keydown", chooseByDigit);
}

/**
 * Lets a digit choose its count and move on, as it would in a typed line.
 * @param {KeyboardEvent} event
 */
function chooseByDigit(event) {
  const counts = within(event, "fieldset");
  const choice = /^\d$/.test(event.key) && counts?.querySelectorAll("input")[Number(event.key)];
  if (!choice) return;
  choice.checked = true;
  (counts?.nextElementSibling?.querySelector("input") ?? choice).focus();
}
