/** A passing line at the foot of the screen. */
const SHOWN_MS = 5000;

let timer = 0;
const line = document.createElement("p");
const region = document.createElement("div");
region.className = "wb-toast";
region.setAttribute("role", "status");
region.append(line);
addEventListener("DOMContentLoaded", () => document.body.append(region));

/** `spoken` is false for a result that the log has already announced. */
export function toast(text: string, spoken = true): void {
  line.setAttribute("aria-hidden", `${!spoken}`);
  line.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => line.replaceChildren(), SHOWN_MS);
}
