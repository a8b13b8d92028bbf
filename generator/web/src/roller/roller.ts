import { html, nothing, type TemplateResult } from "lit";
import { engine } from "../engine/client";
import { chosenOptions, options } from "../page/options";
import { recall, remember } from "../page/remembered";
import { settings } from "../site";
import { Session } from "../store/session";
import type { Field, Order, Preview, Sheet, SystemCard, View } from "../types";
import { Controls } from "../widgets/controls";
import { Form, fold, submitting } from "../widgets/form";
import { optionsForm } from "../widgets/options";
import * as parts from "../widgets/sheet";
import { toast } from "../widgets/toast";
import { Widget } from "../widgets/widget";
import { lightRows } from "./rows";
import { worksheet } from "./worksheet";

interface Plan {
  system: SystemCard;
  start: Order & { label: string };
  fields: Field[];
  view: View;
  preview: Preview;
}

/** `<wb-roller>`: a system's roller. It is a one-character campaign, with a form for a sheet. */
class Roller extends Widget {
  #plan!: Plan;
  #form!: Form;
  #options!: Form;
  #controls!: Controls;
  #view!: View;
  #preview: Preview = { chance: "" };
  #opening: Promise<void> | undefined;
  #waiting = false;
  #previews = 0;
  /** True from an edit in the worksheet until its field is typed in by hand. */
  #workingOut = false;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#plan = this.plan();
    const { system, fields, view, preview } = this.#plan;
    const session = Session.of(this.#key, true);
    // The last view holds no secret, and stands in until the engine can say better.
    const last = recall<{ release?: string; view?: View }>(`${this.#key}:view`, {});
    this.#view = session.view ?? ((last.release === settings.release && last.view) || view);
    this.#form = new Form(fields, (name) => this.#edited(name), recall(this.#key, {}));
    this.#options = optionsForm(system);
    if (fields.every(({ name, value }) => this.#form.values[name] === value))
      this.#preview = preview;
    this.#controls = new Controls(session, {
      redraw: () => this.requestUpdate(),
      settled: () => void this.#settled(),
      sendWith: () => ({ options: chosenOptions(system) }),
    });
    this.listen(session, "change", () => this.#follow());
    this.listen(options, "change", () => {
      this.#options.values = chosenOptions(system);
      this.#edited("");
    });
    this.listen(document, "click", (event) => void this.#rollTable(event));
    this.listen(engine, "change", () => this.#openWhenLoading());
    engine.start([system.id]);
    this.#openWhenLoading();
  }

  get #key(): string {
    return `roller-${this.#plan.system.id}`;
  }

  /** Opening asks the engine, which under Save-Data must wait until the reader does. */
  #openWhenLoading(): void {
    if (engine.state !== "idle") void this.#open();
  }

  #open(): Promise<void> {
    const fresh = { system: this.#plan.system.id, name: "Roller" };
    this.#opening ??= this.#controls.session.open(fresh).catch((error) => {
      this.#opening = undefined;
      this.#form.fail(error);
      this.requestUpdate();
    });
    return this.#opening;
  }

  #follow(): void {
    this.#view = this.#controls.session.view ?? this.#view;
    this.requestUpdate();
    // Neither may come between the tap and its result.
    setTimeout(() => {
      remember(`${this.#key}:view`, { release: settings.release, view: this.#view });
      void this.#refreshPreview();
    }, 100);
  }

  #edited(name: string): void {
    remember(this.#key, this.#form.values);
    this.requestUpdate();
    const { fold } = this.#plan.fields.find((field) => field.name === name) ?? {};
    const sheet = this.#plan.preview.worksheet;
    if (sheet && (fold === sheet.fold || name === sheet.field))
      this.#workingOut = fold === sheet.fold;
    if (this.#workingOut) void this.#open();
    void this.#refreshPreview();
  }

  async #refreshPreview(): Promise<void> {
    if (!this.#opening) return;
    const mine = ++this.#previews;
    const request = {
      ...this.#controls.request(this.#plan.start, this.#form.values),
      op: "preview",
    };
    // Half-typed input is not an error until the tap.
    const preview = await this.#controls.session.ask<Preview>(request).catch(() => undefined);
    const sheet = preview?.worksheet;
    if (sheet && this.#workingOut && this.#form.values[sheet.field] !== `${sheet.value}`) {
      this.#form.values = { ...this.#form.values, [sheet.field]: `${sheet.value}` };
      this.#edited("");
    }
    if (mine !== this.#previews) return;
    this.#preview = preview ?? { ...this.#preview, chance: "" };
    this.requestUpdate();
  }

  async #start(): Promise<void> {
    void this.#open();
    this.#waiting = engine.state !== "ready";
    this.#form.fail();
    if (this.#waiting) this.requestUpdate();
    try {
      if (this.#workingOut) await this.#refreshPreview();
      await this.#controls.change(this.#controls.request(this.#plan.start, this.#form.values));
    } catch (error) {
      this.#form.fail(error);
      this.#form.focusError();
    }
    this.#waiting = false;
    this.requestUpdate();
  }

  async #rollTable({ target }: Event): Promise<void> {
    const table = (target as Element).closest?.<HTMLElement>("[data-roll-table]")?.dataset
      .rollTable;
    if (!table) return;
    void this.#open();
    if (engine.state !== "ready") toast("Rolling as soon as the dice have loaded…");
    const before = this.#view.position;
    const request = this.#controls.request({ action: "roll-table" }, { table });
    await this.#controls.attempt({ ...request, physical: false });
    const [step] = this.#view.log.at(-1)?.steps ?? [];
    if (!step || this.#view.position === before) return;
    const faces = step.rolls.map(({ sides, face }) => `d${sides}: ${face}. `).join("");
    toast(faces + step.text, false);
  }

  async #settled(): Promise<void> {
    const { values, question } = this.#view;
    if (this.#view.log.length && !question) Object.assign(this.#form.values, values);
    remember(this.#key, this.#form.values);
    await this.keepFocus(".wb-question input", ".wb-prompts button", ".wb-start");
    if (question) this.querySelector<HTMLElement>(".wb-question input")?.focus();
    this.#bringIntoSight();
  }

  /** Show as much of the result as fits under the button, unless the reader is elsewhere. */
  #bringIntoSight(): void {
    const button = this.querySelector(".wb-start")?.getBoundingClientRect();
    const result = this.querySelector(".wb-question, .wb-prompts, .wb-line-tools");
    if (!button || !result || button.bottom < 0 || button.top > innerHeight) return;
    const hidden = result.getBoundingClientRect().bottom - innerHeight;
    const room = button.top - 8;
    if (hidden > 0) scrollBy({ top: Math.min(hidden + 8, room) });
  }

  protected override updated(): void {
    lightRows(this.#view.log.at(-1));
  }

  protected override render(): TemplateResult {
    const { start } = this.#plan;
    const view = this.#view;
    const whyNot = view.offers.find(({ action }) => action === start.action)?.why_not;
    const changed = this.#plan.system.options.some(
      ({ name, value }) => this.#options.values[name] !== value,
    );
    const working = this.#preview.worksheet;
    return html`
      <form class="wb-roller-form" aria-label="Roller" novalidate @submit=${submitting(() => this.#start())}>
        ${this.#form.main()}
        <div class="wb-folds">
          ${this.#form.folds((name) => (name === working?.fold ? worksheet(working, this.#form) : nothing))}
          ${fold("Options", html`${this.#options.main()}${this.#controls.physicalSwitch()}`, changed || recall("physical", false))}
        </div>
        <button class="wb-button wb-primary wb-start" aria-disabled=${Boolean(whyNot)}
          aria-busy=${this.#waiting} aria-describedby="wb-roller-chance">${start.label}</button>
        <p class="wb-roller-chance" id="wb-roller-chance">
          ${this.#waiting ? "Rolling as soon as the dice have loaded…" : (whyNot ?? this.#preview.chance)}
        </p>
        ${this.#form.error()}
      </form>
      <div class="wb-roller-result">
        ${this.#controls.question(view)} ${view.characters[0] ? this.#stage(view.characters[0]) : nothing}
        <wb-engine-status></wb-engine-status>
      </div>
    `;
  }

  #stage(sheet: Sheet): TemplateResult {
    const view = this.#view;
    const controls = this.#controls;
    const others = view.offers.filter(
      (offer) => offer.place === "more" && offer.on === "character" && !offer.why_not,
    );
    const tools = html`
      ${controls.history(view, "undo", "wb-link")}
      ${others.map((offer) => html`<button type="button" class="wb-link" @click=${() => controls.take(offer)}>${offer.label}</button>`)}
    `;
    // A choice that comes with advice is a long one, so the result goes above both.
    const advice = sheet.sections?.filter(({ id, items }) => id === "event" && items.length) ?? [];
    const prompts = controls.prompts(view.offers, sheet);
    const unsaved = controls.session.saveError;
    return html`
      <div class="wb-stage">
        ${sheet.meters ? html`${parts.meters(sheet)}${parts.tags(sheet)}` : nothing}
        ${controls.offersCards(view.offers, sheet) ? nothing : parts.cards(sheet)} ${parts.stats(sheet.stats)}
        ${advice.length ? nothing : prompts}
      </div>
      <div class="wb-outcome">
        ${parts.figure(sheet)} ${controls.log(view, view.log, tools)}
      </div>
      ${view.log.length || view.question ? nothing : html`<p class="wb-empty">The result appears here, with every die and row.</p>`}
      ${advice.length ? html`${parts.sections({ ...sheet, sections: advice })}${prompts}` : nothing}
      ${unsaved ? html`<p class="wb-note">This will not survive a reload. ${unsaved}</p>` : nothing}
    `;
  }
}

customElements.define("wb-roller", Roller);
