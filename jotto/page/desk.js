// The teacher's desk: it draws the wall and the buttons, and sends the host's commands.

import { drawButton } from "./actions.js";
import { drawBlocks } from "./blocks.js";
import { showClock } from "./clock.js";
import { $, el, fill, find, whenChanged, write } from "./dom.js";
import { kept } from "./memory.js";
import { drawPerson } from "./players.js";

/** @import { Action, Desk, Invitation, DeskPupil, SeatRequest } from "./types.js" */

const NOT_THE_HOST = 4403;
const CLOSED_FOR_GOOD = 4410;
const RETRY_MS = 1000;
const WRONG_LINK = "This link does not open the desk. Type :desk where the room is running.";

const secret = kept("sessionStorage", "jotto desk", "");
/** @type {WebSocket} */
let socket;

/** Takes the secret out of the address bar, which may be on the wall. */
function hideTheSecret() {
  if (location.hash) secret.set(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/desk/socket`);
  socket.onopen = () => {
    write($("banner"), "");
    order({ secret: secret.get() });
  };
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = ({ code }) => closed(code);
}

/** @param {{secret: string} | {line: string} | {download: string}} message */
function order(message) {
  write($("message"), "");
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** @param {string} line */
const send = (line) => order({ line });

/** @param {import("./types.js").Action} action */
const act = (action) => send(action.line);

/** @param {{desk?: Desk, refusal?: string, file?: string, text?: string}} message */
function receive({ desk, refusal, file, text = "" }) {
  if (desk) show(desk);
  if (refusal) write($("message"), refusal);
  if (file) save(file, text);
}

/** @param {number} code */
function closed(code) {
  $("controls").hidden = true;
  if (code === NOT_THE_HOST) return write($("banner"), WRONG_LINK);
  if (code === CLOSED_FOR_GOOD) return write($("banner"), "The room is closed.");
  write($("banner"), "The room has stopped. Run the same command again, and it goes on.");
  showClock(null);
  setTimeout(connect, RETRY_MS);
}

/**
 * @param {string} name
 * @param {string} text
 */
function save(name, text) {
  const url = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  el("a", { href: url, download: name }).click();
}

/** @param {Desk} desk */
function show(desk) {
  $("desk").hidden = $("controls").hidden = false;
  $("desk").dataset.phase = desk.phase;
  write($("title"), desk.title);
  write($("headline"), desk.headline);
  write($("progress"), desk.progress);
  showClock(desk.clock);
  showInvitation(desk.invitation);
  showClue(desk.clue);
  showResult(desk.result);
  showPupils(desk.pupils);
  showButtons(desk.main_action, desk.actions, desk.downloads);
  showRequests(desk.requests);
  showRemovals(
    desk.pupils.map(({ person, remove }) => ({ ...remove, name: person.name })),
    desk.removed,
  );
  showNotices(desk.notices);
}

/** @param {string[]} lines */
const paragraphs = (lines) => lines.map((line) => el("p", { dir: "auto" }, line));

const showClue = whenChanged((/** @type {string[]} */ clue) => fill($("clue"), paragraphs(clue)));

const showNotices = whenChanged((/** @type {string[]} */ notices) =>
  fill($("notices"), paragraphs(notices)),
);

const showResult = whenChanged((/** @type {Desk["result"]} */ blocks) =>
  fill($("outcome"), drawBlocks(blocks)),
);

const showPupils = whenChanged((/** @type {DeskPupil[]} */ pupils) => {
  const people = pupils.map(({ person }) => drawPerson(person));
  fill($("players"), people);
});

const showInvitation = whenChanged((/** @type {Invitation | null} */ invitation) => {
  $("invitation").hidden = !invitation;
  if (!invitation) return;
  const parts = invitation.address.split(/(?=\/)/).map((part) => el("span", {}, part));
  fill($("address"), parts);
  fill($("remarks"), paragraphs(invitation.remarks));
  drawQrCode(invitation.code);
});

/** @param {string[]} rows */
function drawQrCode(rows) {
  const canvas = find("qr", HTMLCanvasElement);
  canvas.width = canvas.height = rows.length;
  const brush = canvas.getContext("2d");
  rows.forEach((row, y) => {
    [...row].forEach((module, x) => module === "1" && brush?.fillRect(x, y, 1, 1));
  });
}

const showButtons = whenChanged(
  /**
   * @param {Action | null} main
   * @param {Action[]} others
   * @param {Action[]} downloads
   */
  (main, others, downloads) => {
    const hadFocus = $("buttons").contains(document.activeElement);
    fill(
      $("buttons"),
      main && drawButton(main, act, "button.primary"),
      downloads.map((action) => drawButton(action, () => order({ download: action.name }))),
      others.map((action) => drawButton(action, act)),
    );
    if (hadFocus) $("buttons").querySelector("button")?.focus();
  },
);

const showRequests = whenChanged((/** @type {SeatRequest[]} */ requests) => {
  const cards = requests.map(({ text, yes, no }) => {
    const answers = [drawButton(yes, act, "button.primary"), drawButton(no, act)];
    return el("div.card", {}, el("p", {}, text), el("div.actions", {}, answers));
  });
  fill($("requests"), cards);
});

const showRemovals = whenChanged(
  (/** @type {Action[]} */ removals, /** @type {Action[]} */ returns) => {
    const removeButtons = removals.map((action) => {
      const button = drawButton(action, act);
      button.textContent = action.name;
      return button;
    });
    const returnButtons = returns.map((action) => drawButton(action, act));
    fill($("removals"), removeButtons).parentElement?.toggleAttribute("hidden", !removals.length);
    fill($("returns"), returnButtons).parentElement?.toggleAttribute("hidden", !returns.length);
  },
);

// A second link to the desk differs only after the #, and so would not load the page again.
addEventListener("hashchange", () => location.reload());
hideTheSecret();
connect();
