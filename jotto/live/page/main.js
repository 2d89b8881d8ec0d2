// Joins the host's messages to the screen, and the player's lines to the host.

import { setClock } from "./clock.js";
import { $, speak, write } from "./dom.js";
import { onJoin, showDoor } from "./door.js";
import { Link } from "./link.js";
import { seat } from "./memory.js";
import { waitingFor } from "./room.js";
import { EMPTY, stage, updated } from "./state.js";
import { Table } from "./table.js";

/** Events whose sentences are all there is to show of them. */
const IN_WORDS = ["refused", "note", "warning", "hint", "why", "clue", "help"];
const UNREACHABLE = "The host cannot be reached. Is the game still on, and are you on its network?";

let state = EMPTY;
let name = "";
let refused = false;

const link = new Link({ welcome, update, rejected, lost });
const table = new Table(send);

/** Resolves to whether the host refused the line. */
async function send(text) {
  showMessage([]);
  await link.send(text);
  return refused;
}

function welcome(message) {
  name = message.name;
}

function update({ reset, view }) {
  const before = state;
  state = updated(reset ? EMPTY : state, view);
  if (!state.room) return;
  if (stage(state) !== stage(before)) link.forget();
  const worded = view.events.flatMap(inWords);
  if (worded.length || moment(state) !== moment(before)) showMessage(worded);
  if (view.events.includes(state.room)) {
    setClock(state.room.phase === "playing" ? state.room.seconds : null);
  }
  write($("banner"), "");
  table.show(state, name);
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
  refused = events.some(({ event }) => event === "refused");
  $("message").classList.toggle("refusal", refused);
  $("message").textContent = events.flatMap(({ say }) => say).join("\n");
}

/** The others' progress is left to be looked up, since a class would drown out the game. */
function announce(events, before) {
  const told = events.filter(({ event }) => event !== "room" && !IN_WORDS.includes(event));
  const next = state.prompt?.wanted === "nothing" ? waitingFor(state) : state.prompt?.label;
  speak(...told.flatMap(({ say }) => say), moment(state) !== moment(before) && next);
}

function lost() {
  if (state.prompt === null) link.close();
  else if ($("table").hidden) showDoor({ message: UNREACHABLE, status: "Trying again…" });
  else write($("banner"), "The connection is lost. Reconnecting…");
}

function rejected({ reason, message }) {
  const playing = !$("table").hidden;
  if (reason === "rate" && playing) return write($("banner"), message);
  if (reason === "closed" && playing) return finish(message);
  if (reason === "seat") seat.set(null);
  const remedies = {
    name: { form: true },
    full: { form: true },
    seat: { form: true },
    rate: { status: "Trying again in a moment…" },
    version: { action: ["Reload", () => location.reload()] },
    replaced: { action: ["Play here", comeBack] },
  };
  showDoor({ message, ...remedies[reason] });
}

/** The rows and the standings stay to be looked at after the host has gone. */
function finish(message) {
  if (state.prompt !== null) write($("banner"), message);
  state = { ...state, prompt: null, commands: [] };
  setClock(null);
  table.show(state, name);
}

function comeBack() {
  showDoor({ status: "Finding your seat…" });
  link.open();
}

onJoin((typed) => link.open(typed));
if (seat.get()) comeBack();
else showDoor({ form: true });
