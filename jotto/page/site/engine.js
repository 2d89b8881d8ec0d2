// The page's end of the worker in which Python runs.

/** @import { Store } from "./store.js" */
/** @import { View } from "../types.js" */
/**
 * One of the requests in jotto/site/messages.py.
 * @typedef {{type: string} & Record<string, unknown>} Request
 */

/** The worker has stopped. Its message is `network`, `browser`, `memory`, `stopped` or `fault`. */
export class EngineError extends Error {}

export class Engine {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #store;
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void}>} */
  #calls = new Map();
  #count = 0;
  /** @type {EngineError | null} */
  #failure = null;
  #failed;
  /**
   * The latest request. Each waits for the one before, so that saves are made in order.
   * @type {Promise<unknown>}
   */
  #queue;

  /**
   * Starts Python, which is given the files once `opened` resolves.
   * @param {Store} store
   * @param {Promise<void>} opened
   * @param {{progress: (share: number) => void, failed: (error: EngineError) => void}} listeners
   */
  constructor(store, opened, { progress, failed }) {
    this.#store = store;
    this.#failed = failed;
    this.#worker.addEventListener("message", ({ data }) => {
      if ("progress" in data) progress(data.progress);
      else if ("failure" in data) this.fail(data.failure);
      else if ("lock" in data) this.#watch(data.lock);
      else this.#calls.get(data.id)?.resolve(data.result);
      this.#calls.delete(data.id);
    });
    // An error with no message means that the worker's own file could not be fetched.
    this.#worker.addEventListener("error", ({ message }) =>
      this.fail(message ? "fault" : "network"),
    );
    const site = new URL(".", location.href).href;
    this.#queue = opened.then(() => this.#call("start", store.files, site));
  }

  /** Resolves once Python can take a request. */
  get ready() {
    return this.#queue;
  }

  /**
   * Carries out a request, saves what it changed, and only then resolves to the view.
   * @param {Request} request
   * @param {Uint8Array} [file]
   * @returns {Promise<View>}
   */
  request(request, file) {
    const answer = this.#queue.then(async () => {
      const changes = await this.#call("handle", JSON.stringify(request), file);
      const keeping = await this.#store.save(changes);
      return JSON.parse(await this.#call("view", keeping));
    });
    this.#queue = answer.catch(() => undefined);
    return answer;
  }

  /**
   * Downloads the late parts, while requests go on.
   * @returns {Promise<boolean>} Whether they have all come.
   */
  fetchLateParts() {
    return this.#call("fetchLateParts");
  }

  /** Has Python import the solver, so that the first hint need not wait for that. */
  warmUp() {
    this.#call("warmUp").catch(() => undefined);
  }

  /** Stops the worker, and fails every call that waits for it. */
  close(cause = "stopped") {
    this.#failure ??= new EngineError(cause);
    this.#worker.terminate();
    for (const { reject } of this.#calls.values()) reject(this.#failure);
    return this.#failure;
  }

  /** @param {string} cause */
  fail(cause) {
    if (!this.#failure) this.#failed(this.close(cause));
  }

  /**
   * A worker that the browser kills sends no word. But it lets go of its lock.
   * @param {string} lock
   */
  #watch(lock) {
    navigator.locks.request(lock, () => this.fail("fault")).catch(() => undefined);
  }

  /**
   * @param {string} name
   * @param {unknown[]} values
   * @returns {Promise<any>}
   */
  #call(name, ...values) {
    if (this.#failure) return Promise.reject(this.#failure);
    const id = (this.#count += 1);
    this.#worker.postMessage({ id, name, values });
    return new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
  }
}
