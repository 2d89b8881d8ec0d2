// Who is here, and how far they have got.

import { $, el, fill, named, unseen, whenChanged, write } from "./dom.js";

/** @import { Person, Players } from "./types.js" */

/** @param {Person} person */
export function drawPerson(person) {
  const item = el(
    "li",
    {},
    el("span.name", {}, named(person.name), person.is_you && el("small", {}, " (you)")),
    el("span.tally", { "aria-hidden": "true" }, person.tally),
    unseen(person.spoken),
  );
  item.classList.toggle("solved", person.is_solved);
  item.classList.toggle("away", person.is_away);
  item.classList.toggle("me", person.is_you);
  return item;
}

export const showPlayers = whenChanged((/** @type {Players | null} */ players) => {
  $("others").hidden = !players;
  if (!players) return;
  const more = players.unlisted > 0 && el("li", {}, `and ${players.unlisted} more`);
  write($("count"), players.heading);
  fill($("players"), players.people.map(drawPerson), more);
});
