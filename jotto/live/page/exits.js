// What cannot be taken back, and so is asked about first.

import { $, el, fill, whenChanged, write } from "./dom.js";

const EXITS = {
  ":giveup": ["Give up", "Give up?"],
  ":dispute": [
    "Dispute",
    "Dispute the scoring?",
    "The secret is revealed and the rows are checked. If they are all right, you have given up.",
  ],
  ":forfeit": ["Forfeit", "Forfeit the round?", "Do this if your secret broke the rules."],
};

export function ask({ question, consequence, yes, no }, action) {
  write($("question"), question);
  write($("consequence"), consequence);
  write($("agree"), yes);
  write($("refuse"), no);
  $("agree").onclick = action;
  $("ask").showModal();
}

/** A question that is still open when the round or the commands change is withdrawn. */
export const showExits = whenChanged((commands, stage, givingUp, send) => {
  $("ask").close();
  const buttons = Object.keys(EXITS)
    .filter((command) => commands.includes(command))
    .map((command) => {
      const [yes, question, consequence = givingUp] = EXITS[command];
      const button = el("button", {}, yes);
      const words = { question, consequence, yes, no: "Keep playing" };
      button.addEventListener("click", () => ask(words, () => send(command)));
      return button;
    });
  fill($("exits"), buttons);
});
