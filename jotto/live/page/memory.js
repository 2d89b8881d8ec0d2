// What outlives a reload. A browser may forbid storage, and then it lasts as long as the page.

export const ROOM = location.pathname.replace(/\/+$/, "");

function kept(storage, key) {
  let fallback = null;
  return {
    get() {
      try {
        return JSON.parse(window[storage].getItem(key)) ?? fallback;
      } catch {
        return fallback;
      }
    },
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

export const seat = kept("localStorage", `jotto seat ${ROOM.toLowerCase()}`);
export const offer = kept("localStorage", `jotto offer ${ROOM.toLowerCase()}`);
export const unanswered = kept("sessionStorage", `jotto lines ${ROOM.toLowerCase()}`);
export const lastName = kept("localStorage", "jotto name");
export const draft = kept("sessionStorage", `jotto draft ${ROOM.toLowerCase()}`);
