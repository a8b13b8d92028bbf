/** The log: newest first, with every die. */
import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Line, Roll, Step } from "../types";
import { card } from "./cards";
import { copyText } from "./clipboard";
import { die, spoken } from "./dice";
import { toast } from "./toast";

export interface LogControls {
  /** Whether new lines are results to speak, rather than history that is being loaded. */
  speak: boolean;
  /** Set while the newest entry's dice can be replaced. */
  replaceDie?: ((place: number, roll: Roll) => void) | undefined;
  /** Further buttons for the newest entry. */
  extra?: unknown;
}

export async function copy(line: Line): Promise<void> {
  toast((await copyText(line.text)) ? "Copied." : "This browser would not copy it.");
}

export function steps(line: Line, replaceDie?: LogControls["replaceDie"]): TemplateResult {
  const rolls = line.steps.flatMap((step) => step.rolls);
  const shown = (roll: Roll) =>
    replaceDie
      ? html`<button type="button" aria-label="${spoken(roll)}. Type a physical face"
          @click=${() => replaceDie(rolls.indexOf(roll), roll)}>${die(roll)}</button>`
      : die(roll);
  const one = (step: Step) => html`
    <li>
      ${step.rolls.length + step.cards.length ? html`<span class="wb-step-dice">${step.rolls.map(shown)}${step.cards.map(card)}</span>` : nothing}
      <span>
        ${step.secret ? html`<span class="wb-tag">GM only</span>` : nothing} ${step.text}
        ${step.aside ? html`<i>${step.aside}</i>` : nothing}
      </span>
    </li>
  `;
  return html`${line.steps.length ? html`<ol class="wb-steps">${line.steps.map(one)}</ol>` : nothing}`;
}

export function log(lines: Line[], { speak, replaceDie, extra }: LogControls): TemplateResult {
  const newest = lines.findLast((line) => !line.key.startsWith("trace"));
  // The working is silent, so that a result is spoken as its one line, once.
  const one = (line: Line) => html`
    <details class="wb-line wb-${line.tone}" ?open=${line === newest}>
      <summary>${line.summary}</summary>
      <div aria-live="off">
        ${steps(line, line === newest ? replaceDie : undefined)}
        <div class="wb-line-tools">
          <button type="button" class="wb-link" @click=${() => copy(line)}>Copy</button>
          ${line === newest ? extra : nothing}
          ${line.at ? html`<time datetime=${line.at}>${when(line.at)}</time>` : nothing}
        </div>
      </div>
    </details>
  `;
  return html`
    <div class="wb-log" role="log" aria-label="Results" aria-live=${speak ? "polite" : "off"}>
      ${repeat(lines.toReversed(), (line) => `${line.key} ${line.at} ${line.summary}`, one)}
    </div>
  `;
}

const CLOCK = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function when(time: string | number): string {
  const date = new Date(time);
  return Number.isNaN(date.getTime()) ? "" : CLOCK.format(date);
}
