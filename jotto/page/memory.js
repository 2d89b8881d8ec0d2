// What outlives a reload. A browser may forbid storage, and then it lasts as long as the page.

export const ROOM = location.pathname.replace(/\/+$/, "");

/**
 * Makes a place for one value.
 * @template Value
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {Value} initial
 */
export function kept(storage, key, initial) {
  let fallback = initial;
  return {
    /** @returns {Value} */
    get() {
      try {
        return JSON.parse(window[storage].getItem(key) ?? "null") ?? fallback;
      } catch {
        return fallback;
      }
    },
    /** @param {Value} value */
    set(value) {
      fallback = value;
      try {
        window[storage].setItem(key, JSON.stringify(value));
      } catch {
        // The fallback has it.
      }
    },
  };
}

/**
 * Returns a key of this room's own.
 * @param {string} name
 */
export const inThisRoom = (name) => `jotto ${name} ${ROOM.toLowerCase()}`;
