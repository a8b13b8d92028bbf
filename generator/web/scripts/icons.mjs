// Draws the app's icons from the one SVG mark.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Resvg } from "@resvg/resvg-js";

function png(svg, width) {
  const options = { fitTo: { mode: "width", value: width }, font: { loadSystemFonts: false } };
  return new Resvg(svg, options).render().asPng();
}

/** Writes each icon under a hashed name, and returns the names by role. */
export function writeIcons(folder) {
  const mark = readFileSync("src/offline/icon.svg", "utf8");
  // Phones cut their own shape from an icon, so theirs has a full ground and a wider margin.
  const padded = mark
    .replace('viewBox="0 0 64 64"', 'viewBox="-10 -10 84 84"')
    .replace('width="64" height="64" rx="12"', 'x="-10" y="-10" width="84" height="84"');
  const icons = {
    favicon: ["svg", mark],
    small: ["png", png(mark, 192)],
    large: ["png", png(mark, 512)],
    maskable: ["png", png(padded, 512)],
    apple: ["png", png(padded, 180)],
  };
  const names = {};
  for (const [role, [extension, content]] of Object.entries(icons)) {
    const hash = createHash("sha256").update(content).digest("hex").slice(0, 8);
    names[role] = `icon-${role}-${hash}.${extension}`;
    writeFileSync(join(folder, names[role]), content);
  }
  return names;
}
