// The notes on places, under the typing row: what goes in each, and what does not.

import { $, el, fill, whenChanged } from "./dom.js";
import { arrange, tilesOf } from "./tiles.js";

function drawPlace(look, notes, place, chosen) {
  const here = notes.filter((note) => note.place === place);
  const tiles = (is) => here.filter((x) => x.is === is).flatMap((x) => tilesOf(look, x.symbol));
  const [[at], not] = [tiles(true), tiles(false)];
  const said = [at && `is ${at.name}`, ...not.map(({ name }) => `not ${name}`)].filter(Boolean);
  const attributes = {
    type: "button",
    value: place,
    "aria-label": [`Place ${place}`, ...said].join(", "),
    "aria-pressed": String(place === chosen),
  };
  const struck = el("s", {}, not.map(({ label }) => label).join(" "));
  return el("button", attributes, at && el("b", {}, at.label), struck);
}

/** `chosen` is the place that a key would be noted for, if a pen for places is in hand. */
export const showPlaces = whenChanged((look, notes, chosen) => {
  const focused = $("places").contains(document.activeElement) && document.activeElement.value;
  $("place-notes").hidden = !(notes.length || chosen);
  const places = Array.from({ length: look.length }, (_, index) => index + 1);
  const buttons = places.map((place) => drawPlace(look, notes, place, chosen));
  arrange(fill($("places"), buttons), look, look.length);
  if (focused) buttons[focused - 1]?.focus();
});
