// What the player is told while Python starts or thinks, and when it cannot run.

import { $, button, el, fill, find, write } from "../dom.js";

/** @type {Record<string, string>} */
const FAILURES = {
  network: "Part of jotto could not be downloaded. Check your connection.",
  browser: "This browser is too old for the Python that jotto runs on. Update it, or try another.",
  memory: "This device ran out of memory for jotto. Close some other tabs.",
  stopped: "That was stopped.",
  fault: "Something went wrong in jotto.",
};
const NOTICED_AFTER_MS = 400;
const STOPPABLE_AFTER_MS = 10_000;

const progress = find("progress", HTMLProgressElement);
/** @type {number[]} */
let timers = [];

/** @param {string} cause */
export const explain = (cause) => FAILURES[cause] ?? FAILURES.fault;

/**
 * Shows how much of Python has been downloaded. Starting it then takes a time that is not known.
 * @param {number} share
 * @param {boolean} hasGuesses Whether a guess is waiting for it.
 */
export function showProgress(share, hasGuesses) {
  const isDownloaded = share > 0.999;
  progress.hidden = false;
  if (isDownloaded) progress.removeAttribute("value");
  else progress.value = share;
  // In tenths, or a screen reader would never stop talking.
  const text = isDownloaded ? "Starting…" : `Downloading, ${10 * Math.floor(share * 10)}%…`;
  if (!$("door").hidden) write($("door-status"), text);
  else if (hasGuesses) write($("waiting"), `${text} Your guess will be scored in a moment.`);
}

/**
 * Says that Python is busy, if it stays so for long enough to notice.
 * @param {string} text
 * @param {() => void} stop
 */
export function showBusy(text, stop) {
  if (timers.length) return;
  const offerToStop = () => fill($("waiting"), el("span", {}, text), button("Stop", stop));
  timers = [
    setTimeout(() => write($("waiting"), text), NOTICED_AFTER_MS),
    setTimeout(offerToStop, STOPPABLE_AFTER_MS),
  ];
}

export function showIdle() {
  timers.forEach(clearTimeout);
  timers = [];
  progress.hidden = true;
  fill($("waiting"));
}

/**
 * Puts a message and one button in the place of everything else.
 * @param {{message?: string, status?: string, label: string}} words
 */
export function showDoor({ message = "", status = "", label }) {
  showIdle();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  $("table").hidden = $("page").hidden = true;
  $("door").hidden = $("door-action").hidden = false;
  write($("door-message"), message);
  write($("door-status"), status);
  write($("door-action"), label);
  $("door-action").onclick = () => location.reload();
  $("door-action").focus();
}
