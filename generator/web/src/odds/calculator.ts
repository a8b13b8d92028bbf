import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { engine } from "../engine/client";
import { chosenOptions, options } from "../page/options";
import { recall, remember } from "../page/remembered";
import type { Field, SystemCard, Values } from "../types";
import { copyText } from "../widgets/clipboard";
import { Form, flag, fold, submitting } from "../widgets/form";
import { optionsForm } from "../widgets/options";
import { toast } from "../widgets/toast";
import { Widget } from "../widgets/widget";
import { chart, type Section } from "./charts";

interface Answer {
  sections: Section[];
}

interface Plan {
  system: SystemCard;
  fields: Field[];
  answer: Answer;
}

// Options share the address with the inputs, and must not collide with their names.
const OPTION = "option.";
const LONGEST_OPEN = 16;

/** `<wb-odds>`: the calculators. Their inputs and options live in the address. */
class Calculator extends Widget {
  #plans: Plan[] = [];
  #plan!: Plan;
  #form!: Form;
  #options!: Form;
  #answer!: Answer;
  /** Options that a shared link asked for. They hold here, and leave the reader's own alone. */
  #linked: Record<string, string> = {};
  #exact = false;
  #stale = false;
  #asking = false;
  #asked = "";

  override connectedCallback(): void {
    super.connectedCallback();
    this.#plans = this.plan();
    const query = new URLSearchParams(location.search);
    this.#choose(query.get("system") ?? recall("odds", ""), query);
    this.listen(options, "change", () => this.#edited());
  }

  #choose(id: string, query = new URLSearchParams()): void {
    const plan = this.#plans.find(({ system }) => system.id === id) ?? (this.#plans[0] as Plan);
    const typed: Values = {};
    for (const { name, kind } of plan.fields) {
      const text = query.get(name);
      if (text !== null) typed[name] = kind === "flag" ? !["false", "0", ""].includes(text) : text;
    }
    this.#linked = {};
    for (const { name } of plan.system.options) {
      const text = query.get(OPTION + name);
      if (text) this.#linked[name] = text;
    }
    this.#plan = plan;
    this.#answer = plan.answer;
    this.#form = new Form(plan.fields, () => this.#edited(), typed);
    this.#options = optionsForm(plan.system, (name) => delete this.#linked[name]);
    const defaults = (fields: Field[]) =>
      Object.fromEntries(fields.map(({ name, value }) => [name, value]));
    this.#asked = this.#request(defaults(plan.fields), defaults(plan.system.options));
    engine.start([plan.system.id]);
    void this.#calculate();
  }

  #request(args: Values, options: Values): string {
    return JSON.stringify({ op: "odds", system: this.#plan.system.id, args, options });
  }

  #edited(): void {
    void this.#calculate();
    history.replaceState(history.state, "", this.#address());
  }

  #address(): URL {
    const { system, fields } = this.#plan;
    const query = new URLSearchParams({ system: system.id });
    for (const { name, value } of fields) {
      if (this.#form.values[name] !== value) query.set(name, `${this.#form.values[name]}`);
    }
    // All of them, since whoever follows the link may have chosen otherwise.
    for (const [name, value] of Object.entries(this.#options.values))
      query.set(OPTION + name, `${value}`);
    return new URL(`?${query}`, location.href);
  }

  /** One request at a time, and always for the newest input, however fast the typing. */
  async #calculate(): Promise<void> {
    this.#options.values = { ...chosenOptions(this.#plan.system), ...this.#linked };
    const request = this.#request(this.#form.values, this.#options.values);
    this.requestUpdate();
    if (this.#asking || request === this.#asked) return;
    const plan = this.#plan;
    this.#asking = this.#stale = true;
    try {
      const answer = await engine.ask<Answer>(JSON.parse(request));
      if (plan === this.#plan) this.#answer = answer;
      this.#stale = false;
      this.#form.fail();
    } catch (error) {
      if (plan === this.#plan) this.#form.fail(error);
      else this.#stale = false;
    }
    if (plan === this.#plan) this.#asked = request;
    this.#asking = false;
    await this.#calculate();
  }

  async #share(): Promise<void> {
    toast(
      (await copyText(this.#address().href)) ? "Link copied." : "This browser would not copy it.",
    );
  }

  protected override render(): TemplateResult {
    const tab = ({ system }: Plan) => {
      const pick = () => {
        remember("odds", system.id);
        this.#stale = false;
        this.#choose(system.id);
        this.#edited();
      };
      return html`<button type="button" aria-pressed=${system === this.#plan.system} @click=${pick}>${system.title}</button>`;
    };
    const showExact = (on: boolean) => {
      this.#exact = on;
      this.requestUpdate();
    };
    // Charts stay up for the moment that an answer takes, but never stand for other inputs.
    const outdated = this.#stale && (!this.#asking || engine.state !== "ready");
    const [first, ...others] = this.#answer.sections;
    const headline = first?.rows.map(({ label, text }) => `${label}: ${text}.`).join(" ");
    return html`
      <div class="wb-switcher" role="group" aria-label="System">${this.#plans.map(tab)}</div>
      ${keyed(
        this.#plan,
        html`
          <form class="wb-odds-form" aria-label="Inputs" novalidate @submit=${submitting(() => {})}>
            ${this.#form.main()}
            <div class="wb-folds">${this.#form.folds()}${fold("Options", this.#options.main())}</div>
            ${this.#form.error()}
          </form>
        `,
      )}
      <p class="wb-unseen" role="status">${headline}</p>
      <div class="wb-charts ${outdated ? "wb-stale" : ""}" aria-busy=${this.#asking}>
        ${first ? chart(first, this.#exact) : nothing}
        <div class="wb-row">
          ${flag("Exact fractions", this.#exact, showExact)}
          <button type="button" class="wb-link" @click=${this.#share}>Copy link</button>
        </div>
        <wb-engine-status></wb-engine-status>
        ${others.map((section) => (section.rows.length > LONGEST_OPEN ? fold(section.title, chart(section, this.#exact)) : chart(section, this.#exact)))}
      </div>
    `;
  }
}

customElements.define("wb-odds", Calculator);
