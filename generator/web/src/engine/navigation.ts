/** Keeps Material's instant navigation working, since a full page load would restart Python. */
import { settings, siteUrl } from "../site";

/**
 * Material follows a link in place only if `sitemap.xml` lists it at the real port and path,
 * which no build can know. So its one request for that file is answered from our page list.
 */
function answerSitemapRequest(): void {
  const entries = settings.pages.map(
    (page) => `<url><loc>${siteUrl(page).href.replaceAll("&", "&amp;")}</loc></url>`,
  );
  const sitemap = new Blob([`<urlset>${entries.join("")}</urlset>`], { type: "text/xml" });
  const { open } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (this: XMLHttpRequest, ...args: unknown[]) {
    if (`${args[1]}` === siteUrl("sitemap.xml").href) {
      args[1] = URL.createObjectURL(sitemap);
      XMLHttpRequest.prototype.open = open;
    }
    Reflect.apply(open, this, args);
  };
}

/** A page of a newer release must not run on this script and engine: load it whole. */
function reloadOnNewRelease(): void {
  new MutationObserver(() => {
    const tag = document.querySelector<HTMLElement>("script[data-site]");
    if (JSON.parse(tag?.dataset.site ?? "{}").release !== settings.release) location.reload();
  }).observe(document.head, { childList: true });
}

answerSitemapRequest();
reloadOnNewRelease();
