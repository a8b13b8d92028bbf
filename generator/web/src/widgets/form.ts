/** Draws the fields that Python describes. Values go back as typed, for Python to read. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { Refusal } from "../engine/client";
import type { Choice, Field, Value, Values } from "../types";
import { messageOf } from "./widget";

const MOST_CHIPS = 6;
const TERSE = 14;
let forms = 0;

export class Form {
  values: Values;
  #error: { field: string | null; message: string } | undefined;
  readonly #id = `wb-form-${++forms}`;

  constructor(
    readonly fields: Field[],
    readonly changed: (name: string) => void,
    earlier: Values = {},
  ) {
    this.values = Object.fromEntries(
      fields.map((field) => [field.name, fits(field, earlier[field.name]) ?? field.value]),
    );
  }

  set(name: string, value: Value): void {
    this.values = { ...this.values, [name]: value };
    this.#error = undefined;
    this.changed(name);
  }

  /** Show a refusal, or clear the last one. */
  fail(error?: unknown): void {
    const field = error instanceof Refusal ? error.field : null;
    this.#error = error ? { field, message: messageOf(error) } : undefined;
  }

  /** Put the keyboard in the field that was refused, once it has been drawn. */
  focusError(): void {
    const input = document.getElementById(`${this.#id}-${this.#error?.field}`);
    input?.closest("details")?.setAttribute("open", "");
    input?.focus();
  }

  error(): TemplateResult {
    return html`<p class="wb-error" role="alert" id="${this.#id}-error">${this.#error?.message}</p>`;
  }

  /** The fields that are not folded away. */
  main(): TemplateResult {
    return this.#grid(undefined);
  }

  /** The folded groups. `after` may add something at the foot of one. */
  folds(after?: (fold: string) => unknown): TemplateResult[] {
    const names = new Set(this.fields.flatMap(({ fold }) => fold ?? []));
    return [...names].map((name) => {
      const touched = this.fields.some(
        (field) => field.fold === name && `${this.values[field.name]}` !== `${field.value}`,
      );
      return fold(name, html`${this.#grid(name)}${after?.(name)}`, touched);
    });
  }

  #grid(fold: string | undefined): TemplateResult {
    const shown = ({ when }: Field) => !when || when[1].includes(`${this.values[when[0]]}`);
    const fields = this.fields.filter((field) => field.fold === fold);
    return html`<div class="wb-fields">${fields.map((field) => (shown(field) ? this.#field(field) : nothing))}</div>`;
  }

  #field(field: Field): TemplateResult {
    if (field.kind === "flag") return this.#flag(field);
    if (field.kind === "number" || field.kind === "text") return this.#typed(field);
    const few = field.kind === "many" || (field.choices?.length ?? 0) <= MOST_CHIPS;
    return few ? this.#chips(field) : this.#menu(field);
  }

  #typed(field: Field): TemplateResult {
    const { name, kind, hint, choices } = field;
    const id = `${this.#id}-${name}`;
    const refused = this.#error?.field === name;
    const suggestion = ({ value, label }: Choice) => html`
      <button type="button" aria-label="${field.label} ${label}" aria-pressed=${this.values[name] === value}
        @click=${() => this.set(name, value)}>${label}</button>
    `;
    const input = html`
      <input id=${id} name=${name} type="text" autocomplete="off" spellcheck="false"
        inputmode=${kind === "number" && !field.signed ? "numeric" : "text"}
        aria-invalid=${refused}
        aria-describedby=${refused ? `${this.#id}-error` : hint ? `${id}-hint` : nothing}
        .value=${live(`${this.values[name]}`)}
        @focus=${(event: Event) => kind === "number" && (event.target as HTMLInputElement).select()}
        @input=${(event: Event) => this.set(name, (event.target as HTMLInputElement).value)} />
    `;
    return html`
      <div class="wb-field wb-field-${kind} ${hint ? "wb-hinted" : ""}">
        <label for=${id}>${field.label}</label>
        ${choices ? html`<div class="wb-suggested">${input}${choices.map(suggestion)}</div>` : input}
        ${hint ? html`<small id="${id}-hint">${hint}</small>` : nothing}
      </div>
    `;
  }

  #flag({ name, label }: Field): TemplateResult {
    return flag(label, this.values[name] === true, (on) => this.set(name, on), name);
  }

  #chips({ name, label, kind, choices = [] }: Field): TemplateResult {
    const picked = [this.values[name] ?? []].flat().map(String);
    const many = kind === "many";
    const toggled = (value: string) =>
      picked.includes(value) ? picked.filter((other) => other !== value) : [...picked, value];
    const chip = (choice: Choice, place: number) => html`
      <label class="wb-chip">
        <input type=${many ? "checkbox" : "radio"} name="${this.#id}-${name}" value=${choice.value}
          id=${place ? nothing : `${this.#id}-${name}`}
          .checked=${live(picked.includes(choice.value))}
          @change=${() => this.set(name, many ? toggled(choice.value) : choice.value)} />
        <span>${choice.label}${many && choice.hint ? ` (${choice.hint})` : ""}</span>
      </label>
    `;
    // Short labels may break over two lines, to keep their chips in one row.
    const terse = !many && choices.every((choice) => choice.label.length <= TERSE);
    const hint = many ? "" : choices.find(({ value }) => value === picked[0])?.hint;
    return html`
      <fieldset class="wb-field wb-field-chips ${terse ? "wb-terse" : ""}">
        <legend>${label}</legend>
        <div>${choices.map(chip)}</div>
        ${hint ? html`<small>${hint}</small>` : nothing}
      </fieldset>
    `;
  }

  #menu({ name, label, choices = [] }: Field): TemplateResult {
    const id = `${this.#id}-${name}`;
    return html`
      <div class="wb-field wb-field-text">
        <label for=${id}>${label}</label>
        <select id=${id} name=${name} @change=${(event: Event) => this.set(name, (event.target as HTMLSelectElement).value)}>
          ${choices.map(({ value, label }) => html`<option value=${value} .selected=${value === this.values[name]}>${label}</option>`)}
        </select>
      </div>
    `;
  }
}

/** A remembered or linked value, if the field can still show it. */
function fits(field: Field, value: Value | undefined): Value | undefined {
  if (typeof value !== typeof field.value) return undefined;
  return field.kind !== "choice" || field.choices?.some((one) => one.value === value)
    ? value
    : undefined;
}

export function fold(title: string, content: unknown, touched = false): TemplateResult {
  return html`
    <details class="wb-fold">
      <summary>${title}${touched ? html`<span class="wb-dot" role="img" aria-label="changed"></span>` : nothing}</summary>
      ${content}
    </details>
  `;
}

export function flag(
  label: string,
  on: boolean,
  set: (on: boolean) => void,
  name?: string,
): TemplateResult {
  return html`
    <label class="wb-flag">
      <input type="checkbox" name=${name ?? nothing} .checked=${live(on)}
        @change=${(event: Event) => set((event.target as HTMLInputElement).checked)} />
      <span>${label}</span>
    </label>
  `;
}

/** A submit handler that keeps the browser from leaving the page. */
export function submitting(run: (event: SubmitEvent) => unknown): (event: SubmitEvent) => void {
  return (event) => {
    event.preventDefault();
    run(event);
  };
}
