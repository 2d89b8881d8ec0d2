// Giving feedback on the rival's guess, in a match where the secret is kept on paper.

import { kindsOfCount } from "./board.js";
import { $, el, fill, whenChanged } from "./dom.js";

const form = $("scoring");

function drawChoices(kind, most) {
  const choices = Array.from({ length: most + 1 }, (_, count) =>
    el(
      "label",
      {},
      el("input", { type: "radio", name: kind, value: count, required: "" }),
      `${count}`,
    ),
  );
  return el("fieldset", {}, el(`legend.legend.${kind}`, {}, `${kind}s`), choices);
}

export const showScoring = whenChanged((look, prompt) => {
  form.hidden = !prompt;
  if (!prompt) return;
  const found =
    look.jots && el("button", { value: "yes", formnovalidate: "" }, "That is my secret");
  fill(
    form,
    el("h2", { id: "scoring-title" }, prompt.label),
    kindsOfCount(look).map((kind) => drawChoices(kind, look.length)),
    el("div.actions", {}, el("button.primary", {}, "Send"), found),
  );
  form.setAttribute("aria-labelledby", "scoring-title");
  form.querySelector("input").focus();
});

export function onScored(send) {
  let sending = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sending) return;
    sending = true;
    await send(event.submitter?.value || [...new FormData(form).values()].join(" "));
    sending = false;
  });
  // A digit chooses its count and moves on, as it would in a typed line.
  form.addEventListener("keydown", ({ key, target }) => {
    const counts = target.closest("fieldset");
    const choice = /^\d$/.test(key) && counts?.querySelector(`[value="${key}"]`);
    if (!choice) return;
    choice.checked = true;
    (counts.nextElementSibling.querySelector("input") ?? choice).focus();
  });
}
