/** The service worker. It holds one whole release, and a newer one waits for the reader's word. */
import { clientsClaim } from "workbox-core";
import { addPlugins, type PrecacheEntry, precacheAndRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { DownloadCache, type DownloadList } from "./downloads";

declare const self: ServiceWorkerGlobalScope;

/** Written in front of this script by `generator/bundle/offline.py`. */
declare const RELEASE: { id: string; files: PrecacheEntry[]; downloads: DownloadList };

const downloads = new DownloadCache(RELEASE.downloads);

addPlugins([
  {
    // Hosts may rewrite pages, so these carry the release's name where other files have a hash.
    async fetchDidSucceed({ event, request, response }) {
      const isPage = request.url.endsWith(".html") && !request.integrity;
      if (event.type === "install" && isPage) {
        const text = await response.clone().text();
        if (!text.includes(RELEASE.id)) throw new Error(`${request.url} is of another release.`);
      }
      return response;
    },
  },
]);
precacheAndRoute(RELEASE.files, { ignoreURLParametersMatching: [/./], cleanURLs: false });

// A server adds the slash that a typed address lacks; with no server, we must.
registerRoute(
  ({ request, url }) =>
    request.mode === "navigate" &&
    RELEASE.files.some(
      (file) => new URL(file.url, self.location.href).pathname === `${url.pathname}/index.html`,
    ),
  async ({ url }) => Response.redirect(`${url.pathname}/${url.search}`),
);

registerRoute(
  ({ url }) => downloads.lists(url),
  async ({ request }) =>
    (await downloads.match(request)) ??
    fetch(request).catch(
      () =>
        new Response(
          "This file is not on your device. When you are online, choose “Keep PDFs” at the foot of any page.",
          { status: 503, headers: { "Content-Type": "text/plain; charset=utf-8" } },
        ),
    ),
);

self.addEventListener("install", (event) => event.waitUntil(downloads.renew()));
self.addEventListener("activate", (event) => event.waitUntil(downloads.dropOthers()));
clientsClaim();

self.addEventListener("message", (event) => event.waitUntil(answer(event)));

async function answer({ data, ports }: ExtendableMessageEvent): Promise<void> {
  if (data.type === "SKIP_WAITING") return self.skipWaiting();
  // The page learns of a failure from `kept` staying false.
  if (data.type === "keep-downloads") await downloads.keep().catch(console.warn);
  ports[0]?.postMessage(await downloads.describe());
}
