// Making elements. Strings only ever become text nodes, so no name can be markup.

export const $ = (id) => document.getElementById(id);

/** For example el("li.row", {"aria-label": "Row 1"}, child). Falsy children are left out. */
export function el(kind, attributes = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== null && value !== false) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(Boolean));
  return element;
}

/** Text that is unchanged is left alone, or a screen reader would read it again. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export const paragraphs = (lines = []) => lines.filter(Boolean).map((line) => el("p", {}, line));
export const unseen = (text) => el("span.unseen", {}, text);
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** Draws only when the arguments change, so that others' moves disturb no focus or scrolling. */
export function whenChanged(draw) {
  let drawn;
  return (...values) => {
    const wanted = JSON.stringify(values);
    if (wanted !== drawn) draw(...values);
    drawn = wanted;
  };
}

/** For screen readers. */
export function speak(...lines) {
  const log = $("spoken");
  log.append(...paragraphs(lines));
  while (log.children.length > 30) log.firstChild.remove();
}
