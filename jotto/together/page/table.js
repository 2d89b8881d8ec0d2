// The whole game on the screen, drawn from the state.

import { showBoards } from "./board.js";
import { $, fill, whenChanged, write } from "./dom.js";
import { Entry } from "./entry.js";
import { showExits } from "./exits.js";
import { Keyboard } from "./keyboard.js";
import { showEarlier, showResult } from "./result.js";
import { drawGuide, showLobby, showPlayers, title } from "./room.js";
import { onScored, showScoring } from "./scoring.js";
import { isOwn, stage } from "./state.js";
import { arrange } from "./tiles.js";

const TYPED = ["guess", "secret", "reveal"];

const showGuide = whenChanged((guide) => fill($("guide"), drawGuide(guide)));

/** The newest thing is kept in sight, but only when there is one: the player may scroll back. */
const showNewest = whenChanged(() => {
  const [sheet, result] = [$("sheet"), $("result")];
  sheet.scrollTop = result.hidden ? $("boards").offsetTop + $("boards").offsetHeight : result.offsetTop - 72;
});

export class Table {
  #send;
  #entry;
  #keyboard;

  constructor(send) {
    this.#send = send;
    this.#entry = new Entry(send);
    this.#keyboard = new Keyboard(this.#entry, send);
    onScored(send);
    $("show-help").addEventListener("click", () => $("help").showModal());
  }

  show(state, name) {
    const { room, look, games, prompt, standings, verdict } = state;
    $("door").hidden = true;
    $("table").hidden = false;
    $("table").classList.toggle("jots", look.jots);
    arrange($("table"), look).dir = "ltr";
    write($("title"), title(state));
    write($("me"), name);
    showPlayers(room, name);
    showGuide(look.guide);

    const gathering = !games.length && !standings && !verdict;
    const unbegun = games.length > 0 && games.every(({ turns, end }) => !turns.length && !end);
    showLobby(gathering, look.guide, name, prompt?.label ?? "");
    showEarlier(unbegun ? state.earlier : null);
    write($("goal"), unbegun && prompt?.wanted === "guess" ? look.guide[0] : "");
    showBoards(look, games, name);
    showResult(look, games, standings, verdict, name);
    $("waiting").hidden = gathering || prompt?.wanted !== "nothing";
    write($("waiting"), prompt?.label ?? "");
    this.#showControls(state, name);
    const rows = games.map(({ turns, unscored }) => [turns.length, unscored?.turn]);
    showNewest(rows, prompt?.wanted, standings?.round, Boolean(verdict), $("message").textContent);
  }

  #showControls(state, name) {
    const { look, games, prompt, commands } = state;
    const typed = TYPED.includes(prompt?.wanted) ? prompt : null;
    const marks = commands.includes(":mark") && games.find((game) => isOwn(game, name))?.marks;
    this.#entry.show(look, typed, `${stage(state)} ${prompt?.wanted}/${prompt?.row}`);
    this.#keyboard.show(look, typed, marks || null);
    showScoring(look, prompt?.wanted === "feedback" ? prompt : null);
    showExits(commands, stage(state), this.#send);
  }
}
