// The way in: the name form, and what the host says when it turns a player away.

import { $, find, write } from "./dom.js";
import { kept } from "./memory.js";

const field = find("name", HTMLInputElement);
const lastName = kept("localStorage", "jotto name", "");

/** @param {(name: string) => void} join */
export function onJoin(join) {
  field.value = lastName.get();
  $("join").addEventListener("submit", (event) => {
    event.preventDefault();
    if ($("door-status").textContent) return;
    lastName.set(field.value);
    showDoor({ form: true, status: "Joining…" });
    join(field.value);
  });
}

/**
 * Shows the door in the place of the game. `action` is a button's label and what it does.
 * @param {{form?: boolean, message?: string, status?: string, action?: [string, () => void]}} door
 */
export function showDoor({ form = false, message = "", status = "", action }) {
  // The same refusal comes again and again while the host is asked, and must not take the focus.
  const isNews = $("door").hidden || $("door-message").textContent !== message || !message;
  $("table").hidden = true;
  $("door").hidden = false;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  $("join").hidden = !form;
  write($("door-message"), message);
  write($("door-status"), status);
  $("door-action").hidden = !action;
  if (action) [$("door-action").textContent, $("door-action").onclick] = action;
  if (!isNews) return;
  if (action) $("door-action").focus();
  else if (form && !status) field.focus();
}
