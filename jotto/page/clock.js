// The round's clock. It only shows the time: the host ends the round.

import { $, speak, whenChanged, write } from "./dom.js";

/** @import { Clock } from "./types.js" */

const WARNINGS = [60, 10];
const HURRY = 30;
const TICK_MS = 250;
let shown = 0;
let timer = 0;

export const showClock = whenChanged((/** @type {Clock | null} */ clock) => {
  clearTimeout(timer);
  $("clock").hidden = !clock;
  // The calendar's clock goes on while a phone sleeps.
  if (clock) tick(Date.now() + clock.seconds * 1000, clock.is_running);
});

/**
 * @param {number} deadline
 * @param {boolean} isRunning
 */
function tick(deadline, isRunning) {
  const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  write($("clock"), `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
  $("clock").classList.toggle("hurry", left <= HURRY);
  if (left < shown && WARNINGS.includes(left)) speak(`${left} seconds left.`);
  shown = left;
  if (left && isRunning) timer = setTimeout(() => tick(deadline, true), TICK_MS);
}
