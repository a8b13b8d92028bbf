/** Keeps the site on the device: registers the service worker and follows what it does. */
import { messageSW } from "workbox-window/messageSW.js";
import { engine } from "../engine/client";
import { savingData, settings, siteUrl } from "../site";
import type { Downloads, Question } from "./protocol";

export type OfflineState =
  "live" | "insecure" | "unsupported" | "idle" | "saving" | "ready" | "failed";

const UPDATE_CHECK_MS = 30 * 60 * 1000;

function firstState(): OfflineState {
  if (settings.live) return "live";
  if (!isSecureContext) return "insecure";
  return "serviceWorker" in navigator ? "idle" : "unsupported";
}

class Keeper extends EventTarget {
  state = firstState();
  /** A whole newer release is on the device. */
  updateWaiting = false;
  downloads: Downloads | undefined;
  downloading: "no" | "yes" | "failed" = "no";

  #registration: ServiceWorkerRegistration | undefined;
  #checked = Date.now();

  constructor() {
    super();
    if (this.state === "idle") addEventListener("load", () => void this.#begin());
  }

  /** Fetch the whole site, or whatever an interrupted attempt left out. */
  async save(): Promise<void> {
    if (this.state === "idle" || this.state === "failed") this.#change("saving");
    try {
      const script = siteUrl("sw.js");
      this.#follow(await navigator.serviceWorker.register(script, { updateViaCache: "none" }));
    } catch (error) {
      const refused = error instanceof DOMException && error.name === "SecurityError";
      if (this.state !== "ready") this.#change(refused ? "unsupported" : "failed");
    }
  }

  applyUpdate(): void {
    this.#registration?.waiting?.postMessage({ type: "SKIP_WAITING" });
  }

  async keepDownloads(): Promise<void> {
    this.downloading = "yes";
    this.#change();
    await this.#ask({ type: "keep-downloads" });
    this.downloading = this.downloads?.kept ? "no" : "failed";
    this.#change();
  }

  async #begin(): Promise<void> {
    const found = await navigator.serviceWorker.getRegistration(siteUrl("")).catch(() => undefined);
    // Another site higher up on this host may have a worker of its own.
    if (found?.scope === siteUrl("").href) this.#follow(found);
    addEventListener("online", () => this.#refresh());
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && Date.now() - this.#checked > UPDATE_CHECK_MS) this.#refresh();
    });
    if (this.state !== "idle" || savingData()) return;
    // The engine has the link to itself first: rolling matters more than anything here.
    const saveOnceReady = () => engine.state === "ready" && this.state === "idle" && this.save();
    engine.addEventListener("change", saveOnceReady);
    engine.start([]);
    saveOnceReady();
  }

  #refresh(): void {
    this.#checked = Date.now();
    if (this.state === "failed") void this.save();
    // Failing only means that there is no signal, which is what all this is for.
    else if (!savingData()) this.#registration?.update().catch(() => undefined);
  }

  #follow(registration: ServiceWorkerRegistration): void {
    this.#registration = registration;
    const followWorkers = () => {
      for (const worker of [registration.installing, registration.waiting, registration.active]) {
        if (worker) worker.onstatechange = () => this.#review(registration, worker);
      }
    };
    registration.onupdatefound = followWorkers;
    followWorkers();
    this.#review(registration);
  }

  #review({ installing, waiting, active }: ServiceWorkerRegistration, moved?: ServiceWorker): void {
    // A successor took over, on the reader's word in this tab or another. Old code must not stay.
    if (moved?.state === "activated" && this.state === "ready") {
      location.reload();
      return;
    }
    this.updateWaiting = Boolean(waiting && active);
    if (this.state === "ready") this.#change();
    else if (active?.state === "activated") {
      this.#change("ready");
      void this.#ask({ type: "downloads" });
    } else {
      const alive = [installing, waiting, active].some((one) => one && one.state !== "redundant");
      this.#change(alive ? "saving" : "failed");
    }
  }

  async #ask(question: Question): Promise<void> {
    const worker = this.#registration?.active;
    if (worker) this.downloads = await messageSW(worker, question);
    this.#change();
  }

  #change(state = this.state): void {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}

export const keeper = new Keeper();
