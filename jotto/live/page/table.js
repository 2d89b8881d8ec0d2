// The whole game on the screen, drawn from the state.

import { showBoards } from "./board.js";
import { $, el, fill, paragraphs, whenChanged, write } from "./dom.js";
import { Entry } from "./entry.js";
import { showExits } from "./exits.js";
import { Keyboard } from "./keyboard.js";
import { showEarlier, showResult } from "./result.js";
import { drawGuide, showLobby, showPlayers, title, waitingFor } from "./room.js";
import { onScored, showScoring } from "./scoring.js";
import { isOwn, marksOf } from "./state.js";
import { setWidth } from "./tiles.js";

const TYPED = ["guess", "secret", "reveal"];
const ABOVE_RESULT_PX = 88;

const showLook = whenChanged((look) => {
  document.body.classList.toggle("jots", look.jots);
  document.body.classList.toggle("pegs", Boolean(look.tiles[0].colour));
  setWidth(document.body, look);
  fill($("guide"), drawGuide(look));
  fill($("reminder"), paragraphs(look.guide));
});

/** A phone has room only for the numbers of "Round 2 of 5". */
const showTitle = whenChanged((text) => {
  const [, word, rest] = text.match(/^(Round )?(.*)/);
  fill($("title"), el("span.roomy", {}, word), rest);
});

function scrollToNewest() {
  const [boards, result] = [$("boards"), $("result")];
  const lastRow = boards.offsetHeight && boards.offsetTop + boards.offsetHeight;
  $("sheet").scrollTop = result.hidden ? lastRow : result.offsetTop - ABOVE_RESULT_PX;
}

/** Only when there is something new, since the player may have scrolled back. */
const showNewest = whenChanged(scrollToNewest);

export class Table {
  #send;
  #entry;
  #keyboard;

  constructor(send) {
    this.#send = send;
    this.#entry = new Entry(send);
    this.#keyboard = new Keyboard(this.#entry, send);
    onScored(send);
    new ResizeObserver(scrollToNewest).observe($("sheet"));
    $("show-help").addEventListener("click", () => $("help").showModal());
  }

  show(state, name) {
    $("door").hidden = true;
    $("table").hidden = false;
    showLook(state.look);
    showTitle(title(state));
    write($("me"), name);
    showPlayers(state.room, name);
    showSheet(state, name);
    this.#showControls(state, name);
    const { games, prompt, standings, verdict } = state;
    const rows = games.map(({ turns, unscored }) => [turns.length, unscored?.turn]);
    showNewest(rows, state.stage, prompt?.wanted, standings?.round, Boolean(verdict));
  }

  #showControls(state, name) {
    const { look, games, prompt, commands, stage } = state;
    const own = games.find((game) => isOwn(game, name));
    const typed = TYPED.includes(prompt?.wanted) ? prompt : null;
    // Between the turns of a match the keys stay, since they hold the player's marks.
    const resting = prompt?.wanted === "nothing" && own?.match && !own.end && own.turns.length > 0;
    const notes = (resting || commands.includes(":mark")) && own;
    this.#entry.show(look, typed, stage);
    const keyed = notes ? { marks: marksOf(own), places: own.places } : null;
    this.#keyboard.show(look, resting ? prompt : typed, keyed);
    showScoring(look, prompt?.wanted === "feedback" ? prompt : null);
    showExits(commands, stage, look.givingUp, this.#send);
  }
}

function showSheet(state, name) {
  const { look, games, prompt, standings, verdict } = state;
  const gathering = !games.length && !standings && !verdict;
  const waiting = prompt?.wanted === "nothing" ? waitingFor(state) : "";
  const unbegun = games.every(({ turns, unscored, end }) => !turns.length && !unscored && !end);
  showLobby(gathering, look, name);
  write($("lobby-state"), gathering ? waiting : "");
  write($("waiting"), gathering ? "" : waiting);
  $("reminder").hidden = gathering;
  showEarlier(state.earlier, unbegun);
  const playing = games.find((game) => isOwn(game, name) && !game.end);
  write($("clue"), [...(playing?.clue ?? []), playing?.parts].filter(Boolean).join(" "));
  showGoal(unbegun && games.length ? goal(state, name) : []);
  showBoards(look, games, name);
  showResult(look, games, standings, verdict, name);
}

const showGoal = whenChanged((lines) => fill($("goal"), paragraphs(lines)));

/** In a player's first round it comes with the rules, since they may have missed the lobby. */
function goal({ look, games, prompt, earlier }, name) {
  const [aim, ...rules] = look.guide;
  const task = prompt?.wanted === "guess" ? aim : games[games.length - 1].tasks?.[name];
  return [task, ...(earlier ? [] : rules)];
}
