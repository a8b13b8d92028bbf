/** A character in the party list, and the sheet that opens under their name. */
import { html, nothing, type TemplateResult } from "lit";
import type { Item, Offer, Preview, Section, Sheet } from "../types";
import type { Controls } from "../widgets/controls";
import { Form, submitting } from "../widgets/form";
import * as parts from "../widgets/sheet";
import { toast } from "../widgets/toast";
import { offerMenu } from "./menus";

export function nameplate(sheet: Sheet, open: boolean, toggle: () => void): TemplateResult {
  return html`
    <button type="button" class="wb-nameplate" aria-expanded=${open} @click=${toggle}>
      <span class="wb-name"><bdi>${sheet.name}</bdi>${sheet.turn ? html` <span class="wb-tag wb-now">Acting</span>` : nothing}</span>
      ${parts.tags(sheet)} <span class="wb-brief">${sheet.brief}</span> ${parts.meters(sheet)}
      ${sheet.effects && !open ? html`<span class="wb-effects">${sheet.effects}</span>` : nothing}
    </button>
  `;
}

/** The open sheet. It lasts while one character is open, and keeps what is typed in its form. */
export class OpenSheet {
  #form: Form | undefined;
  #chances: Record<string, string> = {};
  #previews = 0;

  constructor(
    readonly id: number,
    readonly controls: Controls,
    readonly showAll: () => void,
    readonly print: () => void,
  ) {}

  render(sheet: Sheet, all: Offer[]): TemplateResult {
    const { controls } = this;
    const offers = all.filter(({ who }) => who === sheet.id);
    const own = offers.filter(({ on }) => on === "character");
    const inPlay = sheet.standing === "active";
    const buttons = own.filter((offer) =>
      inPlay ? offer.place === "main" && !offer.inline : !offer.why_not,
    );
    const item = (section: Section, { id, title }: Item) => {
      const here = offers.filter(
        (offer) => offer.on === section.id && offer.item === id && !offer.why_not,
      );
      const link = (offer: Offer) =>
        html`<button type="button" class="wb-link" aria-label="${offer.label}: ${title}" @click=${() => controls.take(offer, title)}>${offer.label}</button>`;
      return here.length ? html`<span class="wb-row">${here.map(link)}</span>` : nothing;
    };
    const section = ({ more }: Section) =>
      more
        ? html`<button type="button" class="wb-link" @click=${this.showAll}>Show ${more} older</button>`
        : nothing;
    const more = () =>
      offerMenu(sheet.name, own, controls, [{ label: "Print this sheet", run: this.print }]);
    return html`
      <div class="wb-sheet">
        ${controls.offersCards(own, sheet) ? nothing : parts.cards(sheet)}
        ${controls.prompts(own, sheet, sheet.name)} ${this.#inline(own.filter(({ inline }) => inline))}
        <div class="wb-row wb-offers">
          ${buttons.map((offer) => controls.button({ ...offer, chance: "" }, sheet.name))}
          <button type="button" class="wb-button" aria-label="More for ${sheet.name}" @click=${more}>More…</button>
        </div>
        ${buttons.map(({ label, chance }) => (chance ? html`<small>${label}: ${chance}</small>` : nothing))}
        ${parts.stats(sheet.stats)} ${parts.sections(sheet, { item, section })}
      </div>
    `;
  }

  /** The form that is always open: type once, then tap one of several actions. */
  #inline(offers: Offer[]): TemplateResult | typeof nothing {
    const fields = offers.find((offer) => offer.fields)?.fields;
    if (!fields) return nothing;
    this.#form ??= new Form(fields, () => void this.#preview(offers));
    const form = this.#form;
    const send = submitting(({ submitter }) => {
      const offer = offers.find(({ action }) => action === submitter?.dataset.action) ?? offers[0];
      // A phone's keyboard would stay up, and hide the result.
      if (matchMedia("(pointer: coarse)").matches) submitter?.focus();
      return offer?.why_not ? toast(offer.why_not) : offer && this.#send(offer, form);
    });
    const button = (offer: Offer, place: number) => html`
      <span class="wb-offer">
        <button class="wb-button ${place ? "" : "wb-primary"}" data-action=${offer.action}
          aria-disabled=${Boolean(offer.why_not)} title=${offer.why_not ?? nothing}>${offer.label}</button>
        <small>${this.#chances[offer.action] ?? offer.chance}</small>
      </span>
    `;
    return html`
      <form class="wb-blow" novalidate @submit=${send}>
        <div class="wb-inline">${form.main()}<span class="wb-row wb-offers">${offers.map(button)}</span></div>
        ${form.error()}
        <div class="wb-folds">${form.folds()}</div>
      </form>
    `;
  }

  async #send(offer: Offer, form: Form): Promise<void> {
    try {
      await this.controls.change(this.controls.request(offer, form.values));
      this.#previews++;
      this.#chances = {};
      form.values = Object.fromEntries(form.fields.map(({ name, value }) => [name, value]));
      form.fail();
    } catch (error) {
      form.fail(error);
      form.focusError();
    }
    this.controls.host.redraw();
  }

  async #preview(offers: Offer[]): Promise<void> {
    const mine = ++this.#previews;
    this.controls.host.redraw();
    const chances: Record<string, string> = {};
    for (const offer of offers) {
      const request = { ...this.controls.request(offer, this.#form?.values), op: "preview" };
      const preview = await this.controls.session.ask<Preview>(request).catch(() => undefined);
      if (mine !== this.#previews) return;
      chances[offer.action] = preview?.chance ?? "";
    }
    this.#chances = chances;
    this.controls.host.redraw();
  }
}
