/** The module worker that runs the rules. It answers one request at a time. */
import { causeOf } from "../files";
import type { EngineFiles, FromWorker, ToWorker } from "../protocol";
import { download } from "./download";
import { type Handle, newEngine, startPython } from "./python";

let handle: Handle;

function send(message: FromWorker): void {
  self.postMessage(message);
}

async function start(engine: EngineFiles): Promise<void> {
  const downloads = await download(engine, (fraction) => send({ kind: "progress", fraction }));
  handle = newEngine(await startPython(downloads, engine.info));
  send({ kind: "started" });
}

self.onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if (data.kind === "start") return await start(data.engine);
    send({ kind: "taken" });
    send({ kind: "answer", json: handle(data.json) });
  } catch (error) {
    console.error(error);
    // Python's message is a whole traceback, whose last line is the cause.
    send({ kind: "broken", cause: causeOf(error).trim().split("\n").at(-1) ?? "" });
  }
};
