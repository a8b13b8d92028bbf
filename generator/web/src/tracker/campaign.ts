import { html, nothing, render, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { engine } from "../engine/client";
import { recall, remember } from "../page/remembered";
import { PAGE, type Session } from "../store/session";
import type { Line, PartyView, Sheet, View } from "../types";
import { Controls } from "../widgets/controls";
import { fold } from "../widgets/form";
import { stats } from "../widgets/sheet";
import { toast } from "../widgets/toast";
import { messageOf, Widget } from "../widgets/widget";
import { setPlaying } from "./awake";
import { backUp, lastBackup } from "./backup";
import { nameplate, OpenSheet } from "./character";
import { campaignMenu } from "./commands";
import { offerMenu } from "./menus";
import { paper } from "./paper";
import { broadcast } from "./players";
import { show } from "./show";
import { showWorking } from "./working";

/** `<wb-campaign>`: the screen that stays open all evening. */
class Campaign extends Widget {
  session!: Session;
  #controls!: Controls;
  #sheet: OpenSheet | undefined;
  #older: Line[] = [];
  #olderFrom: number | undefined;
  #opened = false;
  #acting: number | undefined;
  #toPrint: { view: PartyView; only: number | undefined } | undefined;
  #broadcasting = new AbortController();

  override connectedCallback(): void {
    super.connectedCallback();
    const { session } = this;
    this.#controls = new Controls(session, {
      redraw: () => this.requestUpdate(),
      settled: () => void this.#settled(),
    });
    this.#focusOn(recall<Record<string, number>>("open-sheet", {})[session.id]);
    this.listen(session, "change", () => {
      this.#older = [];
      this.#olderFrom = undefined;
      this.requestUpdate();
    });
    this.listen(engine, "change", () => {
      this.#open();
      this.requestUpdate();
    });
    this.listen(window, "beforeprint", () => this.#layOutPaper(true));
    this.listen(window, "afterprint", () => this.#layOutPaper(false));
    this.#open();
    setPlaying(true);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#broadcasting.abort();
    setPlaying(false);
  }

  /** Under Save-Data the engine stays idle until asked, and the campaign waits with it. */
  #open(): void {
    if (this.#opened || engine.state === "idle") return;
    this.#opened = true;
    this.session.open().then(
      () => {
        this.#acting = this.session.view?.characters.find(({ turn }) => turn)?.id;
        broadcast(this.session, this.#broadcasting.signal);
      },
      (error) => show(this, { notice: messageOf(error) }),
    );
  }

  #focusOn(id: number | undefined): void {
    this.session.showing = { ...this.session.showing, focus: id, whole: false };
    remember("open-sheet", { [this.session.id]: id });
    const showAll = () => {
      this.session.showing.whole = true;
      void this.#refresh();
    };
    this.#sheet = id
      ? new OpenSheet(id, this.#controls, showAll, () => this.#print(id))
      : undefined;
  }

  #refresh(): Promise<void> {
    this.#controls.hush();
    return this.session.open().catch((error) => toast(messageOf(error)));
  }

  async #toggle(id: number): Promise<void> {
    this.#focusOn(this.#sheet?.id === id ? undefined : id);
    await this.#refresh();
    await this.updateComplete;
    this.querySelector<HTMLElement>(".wb-blow input[inputmode=numeric]:not([name=wounds])")?.focus({
      preventScroll: true,
    });
    this.querySelector(".wb-open-sheet")?.scrollIntoView({ block: "nearest" });
  }

  async #settled(): Promise<void> {
    const view = this.session.view;
    // A roll may leave a choice with someone whose sheet is shut; the acting character's opens.
    const acting = view?.characters.find(({ turn }) => turn);
    if (acting?.id !== this.#acting && acting?.tags?.some(({ tone }) => tone === "grave")) {
      this.#focusOn(acting.id);
      await this.session.open().catch(console.warn);
    }
    this.#acting = acting?.id;
    await this.keepFocus(
      ".wb-question input",
      ".wb-prompts button",
      ".wb-open-sheet > button",
      ".wb-toolbar button",
    );
    if (view?.question) this.querySelector<HTMLElement>(".wb-question input")?.focus();
  }

  async #showOlder(end: number): Promise<void> {
    const start = Math.max(0, end - 5 * PAGE);
    try {
      const entries = await this.session.saved.entries(start, end);
      this.#older = [
        ...(await this.session.ask<Line[]>({ op: "log", start, end, entries })),
        ...this.#older,
      ];
      this.#olderFrom = start;
    } catch (error) {
      toast(messageOf(error));
    }
    this.#controls.hush();
    this.requestUpdate();
    await this.keepFocus(".wb-line:last-child summary");
  }

  async #print(only?: number): Promise<void> {
    const request = { op: "view", whole: true, focus: only ?? null };
    this.#toPrint = { view: (await this.session.ask<{ view: View }>(request)).view, only };
    print();
  }

  /** Drawn at once, outside the element's own updates, since the browser will not wait. */
  #layOutPaper(printing: boolean): void {
    const view = this.#toPrint?.view ?? this.session.view;
    const tray = this.querySelector<HTMLElement>(".wb-tray");
    if (tray) render(printing && view ? paper(view, this.#toPrint?.only) : nothing, tray);
    if (!printing) this.#toPrint = undefined;
  }

  protected override render(): TemplateResult {
    const { view } = this.session;
    if (!view) {
      return html`
        <p class="wb-lede">Opening your campaign…</p>
        <wb-engine-status></wb-engine-status>
        <button type="button" class="wb-link" @click=${() => show(this, {})}>All campaigns</button>
      `;
    }
    const commands = () =>
      campaignMenu(this.#controls, { print: () => this.#print(), leave: () => show(this, {}) });
    return html`
      <div class="wb-campaign-head">
        <div>
          <h2><bdi>${view.name}</bdi></h2>
          <p>${this.session.saveError ? "Not saved" : "Saved"} · ${lastBackup(this.session.saved.record)}</p>
        </div>
        <button type="button" class="wb-button" @click=${commands}>Campaign…</button>
      </div>
      <div class="wb-table-top">${stats(view.overview)}${this.#toolbar(view)}${this.#party(view)}</div>
      <div class="wb-journal">${this.#journal(view)}</div>
      ${this.#dock(view)}
      <div class="wb-tray"></div>
    `;
  }

  #toolbar({ offers, characters }: View): TemplateResult {
    const party = offers.filter(({ on }) => on === "party");
    const nobody = !characters.some(({ standing }) => standing === "active");
    const main = party.filter(
      ({ place, action }) => place === "main" && action !== "add" && !nobody,
    );
    return html`
      <div class="wb-toolbar" role="group" aria-label="The whole party">
        ${main.map((offer) => this.#controls.button(offer))}
        <button type="button" class="wb-button" aria-label="More for the party"
          @click=${() => offerMenu("The party", party, this.#controls)}>More…</button>
      </div>
    `;
  }

  #party({ characters, offers }: View): TemplateResult {
    const one = (sheet: Sheet) => {
      const open = this.#sheet?.id === sheet.id;
      return html`
        <li class="wb-character ${open ? "wb-open-sheet" : ""} ${sheet.turn ? "wb-turn" : ""}">
          ${nameplate(sheet, open, () => this.#toggle(sheet.id))} ${open ? this.#sheet?.render(sheet, offers) : nothing}
        </li>
      `;
    };
    const list = (sheets: Sheet[]) =>
      html`<ul class="wb-party">${repeat(sheets, ({ id }) => id, one)}</ul>`;
    const active = characters.filter(({ standing }) => standing === "active");
    const archived = characters.filter(({ standing }) => standing !== "active");
    const adding = offers.filter(({ action }) => action === "add" || action === "add-foe");
    return html`
      ${active.length ? list(active) : html`<p class="wb-empty">Nobody is in the party yet.</p>`}
      <div class="wb-row">${adding.map((offer, place) => this.#controls.button(offer, "", active.length || place ? "" : "wb-primary"))}</div>
      ${archived.length ? html`<div class="wb-archive">${fold(`Archive (${archived.length})`, list(archived))}</div>` : nothing}
    `;
  }

  #journal(view: View): TemplateResult {
    const from = this.#olderFrom ?? view.log_start;
    const reroll = view.history.reroll.why_not
      ? nothing
      : html`<button type="button" class="wb-link" @click=${() => this.#controls.attempt({ op: "reroll" })}>GM reroll</button>`;
    return html`
      <h3>Log</h3>
      ${this.#controls.log(view, [...this.#older, ...view.log], reroll)}
      ${from ? html`<button type="button" class="wb-link" @click=${() => this.#showOlder(from)}>Show older</button>` : nothing}
    `;
  }

  /** Always in sight: any fault, then a die that is wanted or else the last result. */
  #dock(view: View): TemplateResult {
    const { session } = this;
    const last = view.log.at(-1);
    const unsaved = html`
      <p><b>Not saved.</b> ${session.saveError} Play on, and download the file before you close this tab.</p>
      <button type="button" class="wb-button" @click=${() => backUp(session)}>Download the file</button>
      <button type="button" class="wb-button" @click=${() => session.retrySave()}>Try again</button>
    `;
    const result = html`
      <div class="wb-latest wb-${last?.tone ?? "plain"}">
        <button type="button" title="See the dice" @click=${() => showWorking(view, this.#controls)}><span>${last?.summary ?? "Nothing has happened yet."}</span></button>
        <span>${this.#controls.history(view, "undo")}${view.history.redo.why_not ? nothing : this.#controls.history(view, "redo")}</span>
      </div>
    `;
    return html`
      <div class="wb-dock">
        ${engine.state === "ready" ? nothing : html`<wb-engine-status></wb-engine-status>`}
        <div class="wb-unsaved" role="alert">${session.saveError ? unsaved : nothing}</div>
        ${view.question ? this.#controls.question(view) : result}
      </div>
    `;
  }
}

customElements.define("wb-campaign", Campaign);
