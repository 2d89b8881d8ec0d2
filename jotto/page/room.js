// A player's page: it joins the host's scenes to the table, and the player's lines to the host.

import { $, write } from "./dom.js";
import { onJoin, showDoor } from "./door.js";
import { Link, hasASeat } from "./link.js";
import { Table } from "./table.js";

/** @import { Rejected } from "./link.js" */
/** @import { Scene } from "./types.js" */

const UNREACHABLE = "The host cannot be reached. Is the game still on, and are you on its network?";
const LOST = "The connection is lost. Reconnecting…";
const STILL_LOST =
  "The host does not answer, so the game may have ended. This page keeps trying. " +
  "If the host’s screen shows a new address, open that.";
const TRIES_BEFORE_ADVICE = 4;
const QUIT = ":quit";

/** @type {Scene | null} */
let latest = null;
let isLeaving = false;

const link = new Link({ show, rejected, lost, gone });
const table = new Table(send);

/**
 * Sends a line, and resolves to whether the host refused it.
 * @param {string} text
 * @param {{stored?: boolean}} [options]
 */
async function send(text, options) {
  isLeaving = text.trim().toLowerCase() === QUIT;
  await link.send(text, options);
  return Boolean(latest?.refusal);
}

/**
 * @param {Scene} scene
 * @param {boolean} isFirst Whether it is the first of its connection.
 */
function show(scene, isFirst) {
  if (scene.is_over && (isLeaving || !scene.ending)) return left();
  const isARoom = scene.players && !scene.players.is_a_match;
  const hasJustEnded = scene.is_over && (isFirst || !latest?.is_over);
  // The host of a match waits to hear that its result has arrived.
  if (hasJustEnded && !isARoom) link.send(QUIT, { stored: false });
  latest = scene;
  showBanner("");
  table.show(scene);
}

/** @param {string} text */
function showBanner(text) {
  write($("banner"), text);
  $("table").classList.toggle("adrift", text === STILL_LOST);
}

/** @param {number} tries */
function lost(tries) {
  if (latest?.is_over) link.close();
  else if ($("table").hidden) showDoor({ message: UNREACHABLE, status: "Trying again…" });
  else showBanner(tries < TRIES_BEFORE_ADVICE ? LOST : STILL_LOST);
}

function gone() {
  const message = "This game is over, and the host has started another.";
  showDoor({ message, action: ["Type its code", () => location.assign("/")] });
}

function left() {
  link.close();
  showDoor({ status: "You have left. Your seat is kept.", action: ["Come back", comeBack] });
}

/** @param {Rejected} rejection */
function rejected({ reason, message, asked }) {
  const isPlaying = !$("table").hidden;
  switch (reason) {
    case "rate":
      if (isPlaying) return showBanner(message);
      return showDoor({ message, status: "Trying again in a moment…" });
    case "closed":
      if (isPlaying && latest) return finish(latest, message);
      return showDoor({ message, status: "Ask the host for the address of the next game." });
    case "version":
      return showDoor({ message, action: ["Reload", () => location.reload()] });
    case "replaced":
      return showDoor({ message, action: ["Play here", comeBack] });
  }
  if (reason === "removed" && hasASeat() && !asked) {
    const askToComeBack = () => link.returnToTheSeat({ asks: true });
    return showDoor({ message, form: true, action: ["Ask to come back", askToComeBack] });
  }
  showDoor({ message, form: true });
}

/**
 * Leaves the rows and the standings to be looked at after the host has gone.
 * @param {Scene} scene
 * @param {string} message
 */
function finish(scene, message) {
  if (scene.is_over) return;
  latest = { ...scene, is_over: true, entry: null, clock: null, talk: [], actions: [] };
  showBanner(`${message} You can close this page.`);
  table.show(latest);
}

function comeBack() {
  latest = null;
  isLeaving = false;
  showDoor({ status: "Finding your seat…" });
  link.returnToTheSeat();
}

$("needs").remove();
onJoin((name) => link.joinAs(name));
if (hasASeat()) comeBack();
else showDoor({ form: true });
