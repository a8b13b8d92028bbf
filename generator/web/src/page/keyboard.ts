/** Mends two things in Material that get in the way of the keyboard. */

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
