// The whole game on the screen, drawn from the state.

import { showBoards } from "./board.js";
import { $, fill, paragraphs, whenChanged, write } from "./dom.js";
import { Entry } from "./entry.js";
import { showExits } from "./exits.js";
import { Keyboard } from "./keyboard.js";
import { showEarlier, showResult } from "./result.js";
import { drawGuide, showLobby, showPlayers, title, waitingFor } from "./room.js";
import { onScored, showScoring } from "./scoring.js";
import { isOwn, stage } from "./state.js";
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
    matchMedia("(orientation: portrait)").addEventListener("change", scrollToNewest);
    $("show-help").addEventListener("click", () => $("help").showModal());
  }

  show(state, name) {
    $("door").hidden = true;
    $("table").hidden = false;
    showLook(state.look);
    write($("title"), title(state));
    write($("me"), name);
    showPlayers(state.room, name);
    showSheet(state, name);
    this.#showControls(state, name);
    const { games, prompt, standings, verdict } = state;
    const rows = games.map(({ turns, unscored }) => [turns.length, unscored?.turn]);
    showNewest(rows, prompt?.wanted, standings?.round, Boolean(verdict), $("message").textContent);
  }

  #showControls(state, name) {
    const { look, games, prompt, commands } = state;
    const own = games.find((game) => isOwn(game, name));
    const typed = TYPED.includes(prompt?.wanted) ? prompt : null;
    // Between the turns of a match the keys stay, since they hold the player's marks.
    const resting = prompt?.wanted === "nothing" && own?.match && !own.end && own.turns.length > 0;
    const marks = (resting || commands.includes(":mark")) && own?.marks;
    this.#entry.show(look, typed, stage(state));
    this.#keyboard.show(look, resting ? prompt : typed, marks || null);
    showScoring(look, prompt?.wanted === "feedback" ? prompt : null);
    showExits(commands, stage(state), this.#send);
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
  showEarlier(unbegun ? state.earlier : null);
  const parts = games.find((game) => isOwn(game, name) && !game.end)?.parts;
  write($("goal"), [unbegun && goal(state), parts].filter(Boolean).join(" "));
  showBoards(look, games, name);
  showResult(look, games, standings, verdict, name);
}

function goal({ look, games, prompt }) {
  if (prompt?.wanted === "guess") return look.guide[0];
  const { match, heading } = games[games.length - 1] ?? {};
  return match ? heading.replace(/^.*?: /, "") : "";
}
