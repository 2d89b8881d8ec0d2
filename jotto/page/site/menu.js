// A menu or a form. Each item becomes the control that a browser has for its kind.

import { ask } from "../actions.js";
import { $, button, el, fill, whenChanged } from "../dom.js";
import { showNotice } from "./dialogs.js";
import { drawSection } from "./sections.js";

/** @import { Item, Menu, Section } from "../types.js" */
/** @typedef {(value?: string, file?: Uint8Array) => unknown} Choose */

const MOST_MEGABYTES = 50;

/** @param {Item} item */
const labelOf = ({ label, about }) => [
  el("span.label", {}, label.trim()),
  about && el("small.about", {}, about),
];

/**
 * @param {Item} item
 * @param {Choose} choose
 */
function drawAction(item, choose) {
  const detail = item.detail && el(`span.detail.${item.ink}`, {}, item.detail);
  const question = { question: item.question, consequence: "", label: item.label };
  const pressed = () => (item.question ? ask(question, () => choose()) : choose());
  return button(
    [...labelOf(item), detail],
    pressed,
    item.is_main ? "button.item.primary" : "button.item",
  );
}

/**
 * @param {Item} item
 * @param {Choose} choose
 */
function drawSwitch({ choices: [off, on], detail }, choose) {
  const box = document.createElement("input");
  Object.assign(box, { type: "checkbox", checked: detail === on });
  box.setAttribute("role", "switch");
  box.addEventListener("change", () => choose(box.checked ? on : off));
  return box;
}

/**
 * @param {Item} item
 * @param {Choose} choose
 */
function drawList({ choices, detail }, choose) {
  const list = document.createElement("select");
  // A value from elsewhere may be none of the choices.
  const values = choices.includes(detail) ? choices : [detail, ...choices];
  list.append(...values.map((value) => new Option(value, value, false, value === detail)));
  list.addEventListener("change", () => choose(list.value));
  return list;
}

/**
 * @param {Item} item
 * @param {Choose} choose
 */
function drawField({ detail }, choose) {
  const field = document.createElement("input");
  Object.assign(field, { value: detail, dir: "auto", className: "field", autocomplete: "off" });
  field.addEventListener("change", () => choose(field.value));
  return field;
}

/**
 * @param {File | undefined} file
 * @param {Choose} choose
 */
async function chooseFile(file, choose) {
  if (!file) return;
  if (file.size > MOST_MEGABYTES * 1e6) {
    return showNotice({
      text: `That file is over the limit of ${MOST_MEGABYTES} MB.`,
      ink: "alert",
    });
  }
  const bytes = await file.arrayBuffer().catch(() => null);
  if (bytes) choose(file.name, new Uint8Array(bytes));
  else showNotice({ text: "That could not be read. Choose a file on this device.", ink: "alert" });
}

/**
 * Draws an item on which a file can be dropped, and which opens a picker when it is pressed.
 * @param {Item} item
 * @param {Choose} choose
 */
function drawFileItem(item, choose) {
  const picker = document.createElement("input");
  Object.assign(picker, {
    type: "file",
    accept: item.file_kinds.replace("*/*", ""),
    className: "unseen",
  });
  picker.addEventListener("change", async () => {
    await chooseFile(picker.files?.[0], choose);
    picker.value = "";
  });
  const element = el("label.item.file", {}, labelOf(item), picker);
  element.classList.toggle("drop", item.is_main);
  element.addEventListener("dragover", (event) => event.preventDefault());
  element.addEventListener("drop", (event) => {
    event.preventDefault();
    chooseFile(event.dataTransfer?.files[0], choose);
  });
  return element;
}

/**
 * @param {Item} item
 * @param {Choose} choose
 */
function drawItem(item, choose) {
  if (item.file_kinds) return drawFileItem(item, choose);
  if (item.is_typed) return el("label.item", {}, labelOf(item), drawField(item, choose));
  if (!item.choices.length) return drawAction(item, choose);
  const draw = item.choices.join() === "no,yes" ? drawSwitch : drawList;
  return el("label.item", {}, labelOf(item), draw(item, choose));
}

const showSections = whenChanged((/** @type {Section[]} */ sections) => {
  fill($("sections"), sections.map(drawSection));
});

/**
 * Returns what decides the control that an item has, which is everything but a setting's value.
 * @param {Item} item
 */
const shapeOf = (item) => (item.is_typed || item.choices.length ? { ...item, detail: "" } : item);

/**
 * Gives a setting's control its value, which differs from what was entered if that was refused.
 * @param {Element | null} control
 * @param {Item} item
 */
function showValue(control, { detail, choices }) {
  if (control instanceof HTMLSelectElement) control.value = detail;
  else if (!(control instanceof HTMLInputElement) || control.type === "file") return;
  else if (control.type === "checkbox") control.checked = detail === choices[1];
  else if (control !== document.activeElement) control.value = detail;
}

/**
 * @param {Item[]} items
 * @param {(position: number) => Choose} chooserFor
 */
function drawGroups(items, chooserFor) {
  /** @type {HTMLElement[]} */
  const groups = [];
  items.forEach((item, position) => {
    if (item.begins_a_group) groups.push(el("div.group"));
    groups.at(-1)?.append(drawItem(item, chooserFor(position)));
  });
  return groups;
}

const itemElements = () => [...$("items").querySelectorAll(".item")];
let drawnShapes = "";

/**
 * Shows the items. They are drawn again only if more than their values has changed, since a press
 * on one is lost if it is replaced in the meantime.
 * @param {Item[]} items
 * @param {(position: number) => Choose} chooserFor
 */
function showItems(items, chooserFor) {
  const shapes = JSON.stringify(items.map(shapeOf));
  if (shapes === drawnShapes) {
    itemElements().forEach((each, position) => showValue(controlIn(each), items[position]));
    return;
  }
  drawnShapes = shapes;
  const focused = itemElements().findIndex((each) => each.contains(document.activeElement));
  $("items")
    .querySelectorAll(".group")
    .forEach((group) => group.remove());
  // The grid stays where it is, or a cell that is being typed in would lose the focus.
  const groups = drawGroups(items, chooserFor);
  $("grid").after(...groups.splice(-1));
  $("grid").before(...groups);
  const control = focused >= 0 && controlIn(itemElements()[focused]);
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}

/** @param {Element | undefined} element */
const controlIn = (element) => element?.querySelector("input, select") ?? element ?? null;

/**
 * @param {Menu | null} menu
 * @param {(position: number) => Choose} chooserFor
 */
export function showMenu(menu, chooserFor) {
  showSections(menu?.above ?? []);
  showItems(menu?.items ?? [], chooserFor);
}
