/** The shapes that Python sends. Widgets lay them out, and decide nothing. */

export type Tone = "plain" | "good" | "bad" | "grave";
export type Value = string | boolean | string[];
export type Values = Record<string, Value>;

export interface Choice {
  value: string;
  label: string;
  hint: string;
  best: boolean;
}

export interface Field {
  name: string;
  label: string;
  kind: "number" | "text" | "choice" | "many" | "flag";
  value: Value;
  choices?: Choice[];
  hint?: string;
  when?: [string, string[]];
  fold?: string;
  signed?: boolean;
}

export interface Face {
  name: string;
  code?: string;
  rank?: string;
  suit?: string;
  note?: string;
}

export interface Roll {
  label: string;
  sides: number;
  face: number;
  typed: boolean;
}

export interface Step {
  text: string;
  aside: string;
  row: string;
  secret: boolean;
  cards: Face[];
  rolls: Roll[];
}

export interface Line {
  key: string;
  at: string;
  summary: string;
  tone: Tone;
  steps: Step[];
  text: string;
}

export interface Stat {
  label: string;
  value: string;
  was?: string;
  tone?: Tone;
}

export interface Meter {
  label: string;
  value: number;
  max: number;
  text: string;
  pips?: boolean;
  tone?: Tone;
}

export interface Item {
  id: number;
  title: string;
  lines: string[];
  tone?: Tone;
  meter?: Meter;
  location?: string;
}

export interface Section {
  id: string;
  title: string;
  items: Item[];
  more?: number;
}

export interface Sheet {
  id: number;
  name: string;
  foe: boolean;
  standing: string;
  brief?: string;
  effects?: string;
  tags?: { text: string; tone: Tone }[];
  stats?: Stat[];
  meters?: Meter[];
  cards?: Face[];
  sections?: Section[];
  body?: boolean;
  turn?: boolean;
}

export interface Order {
  action: string;
  who?: number | null;
  item?: number | null;
}

export interface Offer extends Order {
  label: string;
  on: string;
  place: "prompt" | "main" | "more";
  inline: string;
  hint: string;
  why_not: string | null;
  chance: string;
  /** Null when the form has to be asked for. */
  fields: Field[] | null;
}

export interface Question {
  title: string;
  label: string;
  sides: number;
  whose: string;
  rolled: Roll[];
}

export interface PartyView {
  name: string;
  system: string;
  title: string;
  in_force: [string, string][];
  overview: Stat[];
  characters: Sheet[];
  log: Line[];
  log_start: number;
  position: number;
}

export interface View extends PartyView {
  offers: Offer[];
  question: Question | null;
  history: Record<"undo" | "redo" | "reroll", { why_not: string | null; title: string }>;
  values: Values;
}

export interface Preview {
  chance: string;
  worksheet?: {
    fold: string;
    field: string;
    value: number;
    rows: { id: string; label: string; formula: string; value: number; won: boolean }[];
  };
}

export interface SystemCard {
  id: string;
  title: string;
  game: string;
  options: Field[];
}

/** What an action changed, for the store. A null character has gone. */
export interface Writes {
  name: string;
  system: string;
  position: number;
  length: number;
  head: string;
  characters: Record<string, string | null>;
  entries: Record<string, string>;
}
