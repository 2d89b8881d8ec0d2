// Runs Python, apart from the page so that it can never freeze it. `engine.js` calls it by name.

import { LateParts, NetworkError, PYTHON, watchDownloads } from "./downloads.js";

/** @import { PyodideInterface } from "pyodide" */
/**
 * The build's list of its own files.
 * @typedef {object} Contents
 * @property {Record<string, {bytes: number, compressed: number}>} first
 * @property {{name: string}[]} late
 */

const HOME = "/home/jotto";

/** @type {any} The `Bridge` of jotto/site/bridge.py. */
let bridge;

/** @param {unknown} error */
function report(error) {
  console.error(error);
  postMessage({ failure: causeOf(error) });
}

/** @param {unknown} error */
function causeOf(error) {
  if (error instanceof NetworkError || /NetworkError/.test(String(error))) return "network";
  if (error instanceof WebAssembly.CompileError) return "browser";
  return /memory/i.test(String(error)) ? "memory" : "fault";
}

/** Pyodide would wait for ever for a module that cannot be compiled or given its memory. */
function reportFailedCompiling() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (source, imports) => {
    const instantiating = instantiate(source, imports);
    instantiating.catch(report);
    return instantiating;
  };
}

/** Holds a lock for as long as this worker lives, which the page can wait for. */
function holdALock() {
  const lock = `jotto worker ${Math.random()}`;
  const hold = () => new Promise(() => postMessage({ lock }));
  navigator.locks?.request(lock, hold).catch(() => undefined);
}

/** @param {string} name */
async function importScript(name) {
  try {
    return await import(new URL(name, PYTHON).href);
  } catch (error) {
    throw error instanceof TypeError ? new NetworkError(name) : error;
  }
}

/** @returns {Promise<PyodideInterface>} */
async function loadPython() {
  const scripts = await Promise.all(["pyodide.js", "pyodide.asm.js"].map(importScript));
  const [{ loadPyodide }, { default: createPyodideModule }] = scripts;
  return loadPyodide({ indexURL: PYTHON.href, createPyodideModule, env: { JOTTO_HOME: HOME } });
}

async function load() {
  const downloads = watchDownloads((share) => postMessage({ progress: share }), report);
  const [python, core, contents] = await Promise.all([
    loadPython(),
    fetch(new URL("core.zip", PYTHON)).then((response) => response.arrayBuffer()),
    fetch(new URL("contents.json", PYTHON)).then(async (response) => {
      /** @type {Contents} */
      const { first, late } = await response.json();
      downloads.expect(first);
      return { late, parts: await LateParts.cached(late.map(({ name }) => name)) };
    }),
  ]);
  // Nothing that is made while jotto starts is garbage, so the bridge turns the collector on later.
  const sitePackages = python.runPython("import gc, site; gc.disable(); site.getsitepackages()[0]");
  python.unpackArchive(core, "zip", { extractDir: sitePackages });
  return { python, ...contents };
}

reportFailedCompiling();
holdALock();
const loading = load();
loading.catch(report);

/** @type {Record<string, (...values: any[]) => unknown>} */
const CALLS = {
  /**
   * @param {Map<string, Uint8Array>} files
   * @param {string} site
   */
  async start(files, site) {
    const { python, late, parts } = await loading;
    python.FS.mkdirTree(HOME);
    for (const [name, bytes] of files) {
      const path = `${HOME}/${name}`;
      python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      python.FS.writeFile(path, bytes);
    }
    const take = (/** @type {string} */ name) => parts.take(name);
    bridge = python.pyimport("jotto.site.bridge").Bridge(HOME, site, JSON.stringify(late), take);
  },

  /**
   * @param {string} request
   * @param {Uint8Array} [file]
   */
  handle(request, file) {
    const changes = bridge.handle(request, file);
    const copy = changes.toJs({ dict_converter: (/** @type {any} */ pairs) => new Map(pairs) });
    changes.destroy();
    return copy;
  },

  view: (/** @type {string} */ keeping) => bridge.view(keeping),
  warmUp: () => bridge.warm_up(),
  fetchLateParts: async () => (await loading).parts.fetchAll(),
};

addEventListener("message", async ({ data: { id, name, values } }) => {
  try {
    postMessage({ id, result: await CALLS[name](...values) });
  } catch (error) {
    report(error);
  }
});
