// Joins the host's messages to the screen, and the player's lines to the host.

import { setClock } from "./clock.js";
import { $, speak, write } from "./dom.js";
import { onJoin, showDoor } from "./door.js";
import { Link } from "./link.js";
import { seat } from "./memory.js";
import { waitingFor } from "./room.js";
import { EMPTY, updated } from "./state.js";
import { Table } from "./table.js";

/** Events whose sentences are all there is to show of them. */
const IN_WORDS = ["refused", "note", "warning"];
const UNREACHABLE = "The host cannot be reached. Is the game still on, and are you on its network?";
const LOST = "The connection is lost. Reconnecting…";
const STILL_LOST =
  "The host does not answer. This page keeps trying, and your rows are safe. " +
  "If the host’s screen shows a new address, open that.";
const TRIES_BEFORE_ADVICE = 4;

let state = EMPTY;
let name = "";
let refusal = null;

const link = new Link({ welcome, update, rejected, lost, gone });
const table = new Table(send);

/** Resolves to whether the host refused the line. */
async function send(text, options) {
  showMessage([]);
  await link.send(text, options);
  return Boolean(refusal);
}

function welcome(message) {
  name = message.name;
}

function update({ reset, stage, view }) {
  const before = state;
  state = updated(reset ? EMPTY : state, view, stage);
  if (!state.room) return;
  if (!state.prompt && !state.verdict && state.room.phase !== "over") return left();
  // The host of a match waits to hear that its result has arrived.
  if (state.verdict && before.prompt) link.send(":quit", { stored: false });
  const worded = view.events.flatMap(inWords);
  // A line that came too late is news even in the next round.
  const isStale = moment(state) !== moment(before) && refusal?.reason !== "late";
  if (worded.length || isStale) showMessage(worded);
  if (view.events.includes(state.room)) setClock(state.room);
  write($("banner"), "");
  table.show(state, name);
  if (view.events.some(({ event }) => event === "help")) $("help").showModal();
  announce(view.events, before);
}

const moment = ({ room, prompt }) => `${room?.phase} ${prompt?.label}`;

/** What the rows cannot show: of an anagram's feedback, that is its last sentence. */
function inWords(event) {
  if (event.anagram && [undefined, name].includes(event.breaker))
    return { say: event.say.slice(-1) };
  return IN_WORDS.includes(event.event) ? event : [];
}

function showMessage(events) {
  refusal = events.find(({ event }) => event === "refused");
  $("message").classList.toggle("refusal", Boolean(refusal));
  $("message").textContent = events.flatMap(({ say }) => say).join("\n");
}

/** The others' progress is left to be looked up, since a class would drown out the game. */
function announce(events, before) {
  const told = events.filter(({ event }) => event !== "room" && !IN_WORDS.includes(event));
  const next = state.prompt?.wanted === "nothing" ? waitingFor(state) : state.prompt?.label;
  speak(...told.flatMap(({ say }) => say), moment(state) !== moment(before) && next);
}

function lost(tries) {
  if (state.prompt === null) link.close();
  else if ($("table").hidden) showDoor({ message: UNREACHABLE, status: "Trying again…" });
  else write($("banner"), tries < TRIES_BEFORE_ADVICE ? LOST : STILL_LOST);
}

function gone() {
  const message = "This game is over, and the host has started another.";
  showDoor({ message, action: ["Type its code", () => location.assign("/")] });
}

function left() {
  link.close();
  showDoor({ status: "You have left. Your seat is kept.", action: ["Come back", comeBack] });
}

function rejected({ reason, message }) {
  const playing = !$("table").hidden;
  if (reason === "rate" && playing) return write($("banner"), message);
  if (reason === "closed" && playing) return finish(message);
  const remedies = {
    rate: { status: "Trying again in a moment…" },
    version: { action: ["Reload", () => location.reload()] },
    replaced: { action: ["Play here", comeBack] },
    closed: { status: "Ask the host for the address of the next game." },
  };
  showDoor({ message, ...(remedies[reason] ?? { form: true }) });
}

/** The rows and the standings stay to be looked at after the host has gone. */
function finish(message) {
  if (state.prompt !== null) write($("banner"), `${message} You can close this page.`);
  state = { ...state, prompt: null, commands: [] };
  setClock({});
  table.show(state, name);
}

function comeBack() {
  showDoor({ status: "Finding your seat…" });
  enter();
}

function enter(typed) {
  state = EMPTY;
  link.open(typed);
}

if (window.HTMLDialogElement) {
  $("needs").remove();
  onJoin(enter);
  if (seat.get()) comeBack();
  else showDoor({ form: true });
}
