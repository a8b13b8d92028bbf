/** Playing cards. The suits are drawn, since fonts turn them into emoji or leave them out. */
import { html, nothing, svg, type TemplateResult } from "lit";
import type { Face } from "../types";

// Each fills a box from -10 to 10.
const SUITS: Record<string, string> = {
  "♠": "M0-10C3-5 9-2 9 2.5C9 7 3.5 8 1 4.5C1.2 7 2 8.8 3.5 10H-3.5C-2 8.8-1.2 7-1 4.5C-3.5 8-9 7-9 2.5C-9-2-3-5 0-10Z",
  "♥": "M0 10C-3 5-9.5 1-9.5-4.5C-9.5-10.5-2-11.5 0-5.5C2-11.5 9.5-10.5 9.5-4.5C9.5 1 3 5 0 10Z",
  "♦": "M0-10.5Q3.5-4.5 8 0Q3.5 4.5 0 10.5Q-3.5 4.5-8 0Q-3.5-4.5 0-10.5Z",
  "♣": "M-2.5-1.7A4.5 4.5 0 1 1 2.5-1.7A4.5 4.5 0 1 1 1 3.5Q1.2 8 3.5 10H-3.5Q-1.2 8-1 3.5A4.5 4.5 0 1 1-2.5-1.7Z",
};

const COURT: Record<string, string> = {
  K: "M-17 8L-20-12L-9-2L0-16L9-2L20-12L17 8ZM-17 11H17V14H-17Z",
  Q: "M-15 8L-20-7L-11-1L-9-12L-3.5-2L0-14L3.5-2L9-12L11-1L20-7L15 8ZM-14 11H14V14H-14Z",
  J: "M-16 8C-18-6-4-10 6-5C9-13 15-16 21-15C19-9 15-5 11-1C14 1 16 4 16 8ZM-16 11H16V14H-16Z",
};

const JESTER =
  "M-16 12C-15 0-20-6-28-2C-26-16-10-16-6-4C-8-14-5-24 0-28C5-24 8-14 6-4C10-16 26-16 28-2C20-6 15 0 16 12ZM-17 15H17V20H-17Z";

const pair = (y: number) => [
  [-17, y],
  [17, y],
];
const FOUR = [...pair(-40), ...pair(40)];
const SIX = [...FOUR, ...pair(0)];
const EIGHT = [...FOUR, ...pair(-13.5), ...pair(13.5)];
const LAYOUTS: Record<string, number[][]> = {
  2: [
    [0, -40],
    [0, 40],
  ],
  3: [
    [0, -40],
    [0, 0],
    [0, 40],
  ],
  4: FOUR,
  5: [...FOUR, [0, 0]],
  6: SIX,
  7: [...SIX, [0, -20]],
  8: [...SIX, [0, -20], [0, 20]],
  9: [...EIGHT, [0, 0]],
  10: [...EIGHT, [0, -27], [0, 27]],
};

function pip(suit: string, x: number, y: number, size: number, upright = y <= 0): TemplateResult {
  return svg`<path d=${SUITS[suit]} transform="translate(${x} ${y}) scale(${upright ? size : -size})" />`;
}

function middle(rank: string, suit: string): unknown {
  if (!suit) {
    return svg`
      <path d=${JESTER} transform="translate(0 -8)" />
      <circle cx="-28" cy="-6" r="4" /><circle cx="28" cy="-6" r="4" /><circle cy="-39" r="4" />
      <text y="38" font-size="19">Joker</text>`;
  }
  if (rank in COURT) {
    return svg`
      <rect x="-26" y="-52" width="52" height="104" rx="3" class="wb-card-frame" />
      <path d=${COURT[rank]} transform="translate(0 -29)" />
      <text y="18" font-size="38">${rank}</text>
      ${pip(suit, 0, 37, 0.9, true)}`;
  }
  return LAYOUTS[rank]?.map(([x = 0, y = 0]) => pip(suit, x, y, 0.86)) ?? pip(suit, 0, 0, 2.6);
}

export function card(face: Face): TemplateResult {
  const { name, code, rank = "", suit = "" } = face;
  if (!code) return html`<span class="wb-card wb-card-back" role="img" aria-label=${name}></span>`;
  const corner = suit
    ? svg`<text x="-38" y="-48" font-size="20" letter-spacing="-1.5">${rank}</text>${pip(suit, -38, -37, 0.6)}`
    : nothing;
  const red = "♥♦".includes(suit || "none") || code === "JR";
  return html`
    <svg class="wb-card ${red ? "wb-card-red" : ""}" viewBox="-50 -70 100 140" role="img" aria-label=${name}>
      ${corner}<g transform="rotate(180)">${corner}</g>${middle(rank, suit)}
    </svg>
  `;
}

export function hand(faces: Face[]): TemplateResult {
  const one = (face: Face) =>
    html`<li>${card(face)}${face.note ? html`<small>${face.note}</small>` : nothing}</li>`;
  return html`<ul class="wb-hand ${faces.length > 4 ? "wb-hand-many" : ""}">${faces.map(one)}</ul>`;
}
