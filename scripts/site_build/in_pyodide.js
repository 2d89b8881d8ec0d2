// Runs a function of in_pyodide.py: node in_pyodide.js PYODIDE FUNCTION FOLDER...

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [pyodideFolder, task, ...folders] = argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")).href);
// Bytecode is a fifth smaller without the columns that a traceback would point at.
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
const mounted = folders.map((folder, index) => {
  python.mountNodeFS(`/folder${index}`, folder);
  return `/folder${index}`;
});
python.runPython(readFileSync(new URL("in_pyodide.py", import.meta.url), "utf8"));
python.globals.get(task)(...mounted);
