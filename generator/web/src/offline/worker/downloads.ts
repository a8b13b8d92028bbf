/** The PDFs and exports: kept only on request, and then renewed with each release. */
import type { Downloads } from "../protocol";

declare const self: ServiceWorkerGlobalScope;

export interface DownloadList {
  revision: string;
  bytes: number;
  urls: string[];
}

// Several editions may share one origin, each under its own path.
const PREFIX = `woundbook-downloads ${self.registration.scope} `;

export class DownloadCache {
  readonly #list: DownloadList;
  readonly #name: string;

  constructor(list: DownloadList) {
    this.#list = list;
    this.#name = PREFIX + list.revision;
  }

  async describe(): Promise<Downloads> {
    return { bytes: this.#list.bytes, kept: await holdsFiles(this.#name) };
  }

  /** `addAll` stores every file or none, so an interrupted download leaves nothing behind. */
  async keep(): Promise<void> {
    if (await holdsFiles(this.#name)) return;
    const cache = await caches.open(this.#name);
    await cache.addAll(this.#list.urls.map((url) => new Request(url, { cache: "reload" })));
  }

  async renew(): Promise<void> {
    const kept = await Promise.all((await this.#others()).map(holdsFiles));
    if (kept.includes(true)) await this.keep();
  }

  async dropOthers(): Promise<void> {
    await Promise.all((await this.#others()).map((name) => caches.delete(name)));
  }

  lists(url: URL): boolean {
    return this.#list.urls.some(
      (own) => new URL(own, self.location.href).pathname === url.pathname,
    );
  }

  match(request: Request): Promise<Response | undefined> {
    return caches.match(request, { cacheName: this.#name, ignoreSearch: true, ignoreVary: true });
  }

  async #others(): Promise<string[]> {
    return (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== this.#name);
  }
}

async function holdsFiles(name: string): Promise<boolean> {
  return (await caches.has(name)) && (await (await caches.open(name)).keys()).length > 0;
}
