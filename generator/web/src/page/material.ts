/** Mends what Material does that harms play or access. */

// Its one-letter shortcuts would turn the page under a GM who starts typing outside a field.
addEventListener(
  "keydown",
  (event) => {
    const typing = event.target instanceof HTMLInputElement;
    if (!typing && /^[npsf,.]$/.test(event.key)) event.stopImmediatePropagation();
  },
  true,
);

/** Lets the keyboard scroll code and tables that are wider than the screen. */
function reachOverflow(): void {
  for (const box of document.querySelectorAll<HTMLElement>("pre > code, .md-typeset__scrollwrap")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}

addEventListener("DOMContentLoaded", () => {
  const pages = (window as { document$?: { subscribe(next: () => void): void } }).document$;
  pages?.subscribe(() => requestAnimationFrame(reachOverflow));
});
addEventListener("resize", reachOverflow);

// Asking now, not at first use, gets the text face in before the first paint.
for (const style of ["", "bold", "italic"])
  void document.fonts.load(`${style} 1em Alegreya`).catch(() => []);
