// Making elements. Strings only ever become text nodes, so no name can be markup.

/** @typedef {Node | string | false | null | undefined} Child */

const MOST_SPOKEN = 30;

/**
 * Returns an element that the page is known to have.
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no #${id}.`);
  return element;
}

/** @param {string} id */
export const $ = (id) => find(id, HTMLElement);

/**
 * Makes an element, as in el("li.row", {"aria-label": "Row 1"}, child).
 * @param {string} kind
 * @param {Record<string, string | number | undefined>} attributes
 * @param {...(Child | Child[])} children
 */
export function el(kind, attributes = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

/**
 * Makes a button that does something.
 * @param {Child | Child[]} label
 * @param {() => unknown} pressed
 */
export function button(label, pressed, kind = "button") {
  const element = el(kind, { type: "button" }, label);
  element.addEventListener("click", () => pressed());
  return element;
}

/**
 * Replaces an element's children, leaving out those that are empty or false.
 * @param {HTMLElement} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().flatMap((child) => child || []));
  return element;
}

/**
 * Sets an element's text. Text that is unchanged is left alone, or it would be read out again.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Makes text that only a screen reader notices.
 * @param {string} text
 */
export const unseen = (text) => el("span.unseen", {}, text);

/**
 * Makes a person's name, which keeps its own direction and is never translated.
 * @param {string} name
 */
export const named = (name) => el("bdi", { translate: "no" }, name);

/**
 * Returns the element that an event happened in, if there is one of that kind.
 * @param {Event} event
 * @param {string} selector
 */
export function within({ target }, selector) {
  const found = target instanceof Element && target.closest(selector);
  return found instanceof HTMLElement ? found : null;
}

/**
 * Draws only when the arguments change, so that others' moves disturb no focus or scrolling.
 * @template {unknown[]} Values
 * @param {(...values: Values) => void} draw
 * @returns {(...values: Values) => void}
 */
export function whenChanged(draw) {
  let drawn = "";
  return (...values) => {
    const wanted = JSON.stringify(values);
    if (wanted !== drawn) draw(...values);
    drawn = wanted;
  };
}

/**
 * Says something to a screen reader.
 * @param {string} text
 */
export function speak(text) {
  const log = $("spoken");
  log.append(el("p", {}, text));
  if (log.children.length > MOST_SPOKEN) log.firstChild?.remove();
}
