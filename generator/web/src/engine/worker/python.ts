/** Starts Pyodide on files that are already downloaded. */
import { loadPyodide, type PyodideAPI } from "pyodide";
import type { Downloads, PyodideOptions } from "./download";

const WHEEL = "/lib/rules.whl";
const STDLIB = "stdlib.zip";

export type Handle = (json: string) => string;

export async function startPython(
  downloads: Downloads,
  info: object,
  options: PyodideOptions = {},
): Promise<PyodideAPI> {
  const pyodide = await new Promise<PyodideAPI>((resolve, reject) => {
    // Pyodide's loader fetches for itself, shows no progress and hangs on any failure.
    // Nothing else in this worker uses these two functions once the downloads are done.
    self.fetch = async (url) => new Response(`${url}`.endsWith(STDLIB) ? downloads.stdlib : null);
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const instance = WebAssembly.instantiate(downloads.wasm, imports);
      instance.catch(reject);
      return { module: downloads.wasm, instance: await instance };
    };
    loadPyodide({
      indexURL: new URL(".", import.meta.url).href,
      stdLibURL: STDLIB,
      lockFileContents: JSON.stringify({ info, packages: {} }),
      createPyodideModule: downloads.createPyodideModule,
      env: { PYTHONPATH: WHEEL },
      fsInit: async (files) => files.writeFile(WHEEL, new Uint8Array(downloads.rules)),
      ...options,
    }).then(resolve, reject);
  });
  return pyodide;
}

export function newEngine(pyodide: PyodideAPI): Handle {
  const engine = pyodide.pyimport("rules_py.engine").Engine();
  return (json) => engine.handle(json);
}
