// Text to send to somebody. It is always shown, since a browser can fail to copy in silence.

import { button, el, write } from "./dom.js";

/** @import { ToCopy } from "./types.js" */

const COPIED = "Copied. Paste it where you like.";
const NOT_COPIED = "This browser would not copy it. Select the text above, and copy that.";

/**
 * Copies some text, and resolves to a sentence that says how that went.
 * @param {string} text
 */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return COPIED;
  } catch {
    return NOT_COPIED;
  }
}

/**
 * Opens the device's share sheet, and copies the text if that fails.
 * @param {string} text
 */
async function share(text) {
  try {
    await navigator.share({ text });
    return "";
  } catch (error) {
    const wasCancelled = error instanceof DOMException && error.name === "AbortError";
    return wasCancelled ? "" : copy(text);
  }
}

/** @param {ToCopy} block */
export function drawToCopy({ caption, text }) {
  const status = el("p.quiet", { role: "status" });
  const canShare = "share" in navigator;
  const sharing = button("Share", async () => write(status, await share(text)), "button.primary");
  const copying = button("Copy", async () => write(status, await copy(text)));
  copying.classList.toggle("primary", !canShare);
  return el(
    "div.to-copy",
    {},
    caption && el("p.accent", {}, caption),
    el("pre", { tabindex: 0, translate: "no" }, text),
    el("div.actions", {}, canShare && sharing, copying),
    status,
  );
}
