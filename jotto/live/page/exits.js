// The commands that end a round, each of which asks first.

import { $, el, fill, whenChanged, write } from "./dom.js";

const EXITS = {
  ":giveup": ["Give up", "Give up?", "You cannot guess this secret again."],
  ":dispute": [
    "Dispute",
    "Dispute the scoring?",
    "The secret is revealed and the rows are checked. If they are all right, you have given up.",
  ],
  ":forfeit": ["Forfeit", "Forfeit the round?", "Do this if your secret broke the rules."],
};

function ask(command, send) {
  const [label, question, consequence] = EXITS[command];
  write($("question"), question);
  write($("consequence"), consequence);
  write($("agree"), label);
  $("agree").onclick = () => send(command);
  $("ask").showModal();
}

/** A question that is still open when the round or the commands change is withdrawn. */
export const showExits = whenChanged((commands, stage, send) => {
  $("ask").close();
  const buttons = Object.keys(EXITS)
    .filter((command) => commands.includes(command))
    .map((command) => {
      const button = el("button", {}, EXITS[command][0]);
      button.addEventListener("click", () => ask(command, send));
      return button;
    });
  fill($("exits"), buttons);
});
