// The way in: the name form, and what the host says when it turns a player away.

import { $, write } from "./dom.js";
import { lastName } from "./memory.js";

export function onJoin(join) {
  $("name").value = lastName.get() ?? "";
  $("join").addEventListener("submit", (event) => {
    event.preventDefault();
    if ($("door-status").textContent) return;
    lastName.set($("name").value);
    showDoor({ form: true, status: "Joining…" });
    join($("name").value);
  });
}

/** `action` is a button's label and what it does. */
export function showDoor({ form = false, message = "", status = "", action = null }) {
  $("table").hidden = true;
  $("door").hidden = false;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  $("join").hidden = !form;
  write($("door-message"), message);
  write($("door-status"), status);
  $("door-action").hidden = !action;
  if (action) {
    [$("door-action").textContent, $("door-action").onclick] = action;
    $("door-action").focus();
  } else if (form && !status) {
    $("name").focus();
  }
}
