/** One worker's life: it starts, answers requests in turn, and is never used after a fault. */
import { settings, siteUrl } from "../site";
import { whyScriptFailed } from "./files";
import type { FromWorker, ToWorker } from "./protocol";

/** Seconds of silence after which the worker counts as lost. */
const PATIENCE = { starting: 45, taking: 3, answering: 20 };

export class Fault extends Error {
  /** False when the worker was gone before it saw the request, so that sending again is safe. */
  readonly taken: boolean;

  constructor(cause: string, taken = true) {
    super(cause);
    this.taken = taken;
  }
}

export class Runner {
  #worker: Worker | undefined;
  #waiting: { resolve(json: string): void; reject(fault: Fault): void } | undefined;
  #watchdog: number | undefined;
  readonly #onProgress: (fraction: number) => void;

  constructor(onProgress: (fraction: number) => void) {
    this.#onProgress = onProgress;
  }

  async start(): Promise<void> {
    if (location.protocol === "file:") throw new Fault("Rolling needs a web server, not a file.");
    const url = siteUrl(settings.worker);
    this.#worker = new Worker(url, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = async (event) => {
      event.preventDefault();
      this.#fail(new Fault(event.message || (await whyScriptFailed(url))));
    };
    this.#watch(PATIENCE.starting, new Fault("The download stalled."));
    await this.#send({ kind: "start", engine: settings.engine });
  }

  ask(json: string): Promise<string> {
    this.#watch(PATIENCE.taking, new Fault("The engine stopped.", false));
    return this.#send({ kind: "request", json });
  }

  stop(): void {
    clearInterval(this.#watchdog);
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #send(message: ToWorker): Promise<string> {
    return new Promise((resolve, reject) => {
      if (!this.#worker) return reject(new Fault("The engine stopped.", false));
      this.#waiting = { resolve, reject };
      this.#worker.postMessage(message);
    });
  }

  #receive(message: FromWorker): void {
    switch (message.kind) {
      case "progress": {
        const cause = message.fraction < 1 ? "The download stalled." : "Python did not start.";
        this.#watch(PATIENCE.starting, new Fault(cause));
        this.#onProgress(message.fraction);
        break;
      }
      case "taken":
        this.#watch(PATIENCE.answering, new Fault("The engine stopped answering."));
        break;
      case "broken":
        this.#fail(new Fault(message.cause));
        break;
      default:
        clearInterval(this.#watchdog);
        this.#waiting?.resolve(message.kind === "answer" ? message.json : "");
    }
  }

  /** Counts ticks, not the clock, so that time in a sleeping phone is not held against it. */
  #watch(seconds: number, fault: Fault): void {
    let left = seconds;
    clearInterval(this.#watchdog);
    this.#watchdog = setInterval(() => {
      left -= 1;
      if (left === 0) this.#fail(fault);
    }, 1000);
  }

  #fail(fault: Fault): void {
    this.stop();
    this.#waiting?.reject(fault);
  }
}
