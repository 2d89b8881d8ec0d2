// The worker's downloads: tried again if they fail, and counted for the progress bar.

export const PYTHON = new URL("../../python/", import.meta.url);
const PAUSES_MS = [500, 2000];
const ordinaryFetch = fetch.bind(self);

export class NetworkError extends Error {
  name = "NetworkError";
}

/**
 * Fetches a file, and tries again after each pause.
 * @param {string} url
 * @returns {Promise<Response>}
 */
async function fetchPatiently(url, pauses = PAUSES_MS) {
  const response = await ordinaryFetch(url).catch(() => null);
  if (response?.ok) return response;
  if (!pauses.length) throw new NetworkError(url);
  await new Promise((resolve) => setTimeout(resolve, pauses[0]));
  return fetchPatiently(url, pauses.slice(1));
}

/**
 * Gives a WebAssembly module the type that browsers insist on, which some hosts do not send.
 * @param {Response} response
 */
function withTheRightType(response) {
  const headers = { "Content-Type": "application/wasm" };
  const isRight = response.headers.get("Content-Type") === headers["Content-Type"];
  return isRight || !response.url.endsWith(".wasm")
    ? response
    : new Response(response.body, { headers });
}

/**
 * Puts a patient and counting `fetch` in the place of this worker's own, so that Pyodide uses it.
 * @param {(share: number) => void} progress Told how much has come, from 0 to 1.
 * @param {(error: NetworkError) => void} failed Pyodide itself would only log a failure.
 */
export function watchDownloads(progress, failed) {
  /** @type {Record<string, {bytes: number, compressed: number}>} */
  let expected = {};
  /** @type {Record<string, number>} */
  const arrived = {};

  function tell() {
    let [done, total] = [0, 0];
    for (const [name, { bytes, compressed }] of Object.entries(expected)) {
      done += (compressed * (arrived[name] ?? 0)) / bytes;
      total += compressed;
    }
    if (total) progress(done / total);
  }

  /**
   * @param {string} name
   * @param {Response} response
   */
  async function count(name, response) {
    const reader = response.body?.getReader();
    arrived[name] = 0;
    while (reader) {
      const { value } = await reader.read();
      if (!value) return;
      arrived[name] += value.length;
      tell();
    }
  }

  self.fetch = async (resource) => {
    const url = String(resource);
    const fetching = fetchPatiently(url);
    fetching.catch(failed);
    const response = await fetching;
    const name = url.slice(PYTHON.href.length);
    count(name, response.clone()).catch(() => failed(new NetworkError(url)));
    return withTheRightType(response);
  };

  return {
    /** @param {typeof expected} files */
    expect(files) {
      expected = files;
      tell();
    },
  };
}

/** The parts that the first guess does without. jotto/site/late_parts.py unpacks them. */
export class LateParts {
  /** @type {Map<string, ArrayBuffer>} */
  #arrived = new Map();
  /** @type {Set<string>} */
  #missing;

  /** @param {string[]} names */
  constructor(names) {
    this.#missing = new Set(names);
  }

  /**
   * Begins with the parts that an earlier visit has kept.
   * @param {string[]} names
   */
  static async cached(names) {
    const parts = new LateParts(names);
    const read = async (/** @type {string} */ name) => {
      const response = await caches.match(urlOf(name));
      if (response) parts.#keep(name, await response.arrayBuffer());
    };
    await Promise.allSettled(names.map(read)); // A browser may have no cache, or forbid it.
    return parts;
  }

  /** Downloads the rest, one at a time, and resolves to whether that worked. */
  async fetchAll() {
    try {
      for (const name of this.#missing) {
        const response = await fetchPatiently(urlOf(name));
        this.#keep(name, await response.arrayBuffer());
      }
      return true;
    } catch {
      return false;
    }
  }

  /**
   * Returns a part at once. Python cannot wait for a promise, so this blocks the worker if need be.
   * @param {string} name
   */
  take(name) {
    const bytes = this.#arrived.get(name) ?? fetchNow(urlOf(name));
    this.#arrived.delete(name);
    this.#missing.delete(name);
    return new Uint8Array(bytes);
  }

  /**
   * @param {string} name
   * @param {ArrayBuffer} bytes
   */
  #keep(name, bytes) {
    if (this.#missing.delete(name)) this.#arrived.set(name, bytes);
  }
}

/** @param {string} name */
const urlOf = (name) => new URL(`${name}.zip`, PYTHON).href;

/**
 * @param {string} url
 * @returns {ArrayBuffer}
 */
function fetchNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new NetworkError(url);
  return request.response;
}
