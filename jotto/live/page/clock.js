// The round's clock. It only shows the time: the host ends the round.

import { $, counted, speak, write } from "./dom.js";

const WARNINGS = [60, 10];
const HURRY = 30;
let deadline = null;
let shown = null;
let timer;

/** By the calendar's clock, which goes on while a phone sleeps. */
export function setClock({ seconds, paused }) {
  deadline = typeof seconds === "number" ? Date.now() + seconds * 1000 : null;
  $("clock").hidden = deadline === null;
  tick();
  if (paused) clearTimeout(timer);
}

function tick() {
  clearTimeout(timer);
  if (deadline === null) return;
  const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  write($("clock"), `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
  $("clock").classList.toggle("hurry", left <= HURRY);
  if (left < shown && WARNINGS.includes(left)) speak(`${counted(left, "second")} left.`);
  shown = left;
  if (left) timer = setTimeout(tick, 250);
}
