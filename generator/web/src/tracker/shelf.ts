import { html, nothing, type TemplateResult } from "lit";
import { engine } from "../engine/client";
import { chosenOptions } from "../page/options";
import { type CampaignRecord, changes, newId } from "../store/database";
import { Session } from "../store/session";
import { erase, listCampaigns, mark } from "../store/shelf";
import { importBackup } from "../store/transfer";
import type { Field, SystemCard } from "../types";
import { askForm, typedField } from "../widgets/dialog";
import { when } from "../widgets/log";
import { toast } from "../widgets/toast";
import { messageOf, Widget } from "../widgets/widget";
import { askToPersist, backUp, lastBackup, SECRETS, withProgress } from "./backup";
import { show } from "./show";

/** `<wb-shelf>`: this browser's campaigns, and the ways to start, restore and delete one. */
class Shelf extends Widget {
  systems: SystemCard[] = [];
  notice = "";
  #records: CampaignRecord[] | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.listen(changes, "message", () => void this.#list());
    void this.#list();
  }

  async #list(): Promise<void> {
    const stored = await listCampaigns().catch(() => {
      this.notice ||=
        "This browser refuses to store campaigns. You can play, and keep a backup file.";
      return [];
    });
    const unsaved = Session.unsaved().map(({ saved }) => saved.record);
    this.#records = [
      ...unsaved,
      ...stored.filter(({ id }) => !unsaved.some((one) => one.id === id)),
    ];
    this.requestUpdate();
  }

  async #attempt(job: () => Promise<unknown>): Promise<void> {
    this.notice = "";
    await job().catch((error) => {
      this.notice = messageOf(error);
    });
    await this.#list();
    await this.keepFocus(".wb-undo-delete", ".wb-primary");
  }

  async #create(system: SystemCard, name: unknown, sample: boolean): Promise<void> {
    const session = Session.of(newId());
    askToPersist();
    await session.create({ system: system.id, name, sample, options: chosenOptions(system) });
    toast("");
    show(this, { id: session.id, system: system.id });
  }

  #new(): Promise<void> {
    const choices = this.systems.map(({ id, title, game }) => ({
      value: id,
      label: title,
      hint: game,
      best: false,
    }));
    const system: Field = {
      name: "system",
      label: "System",
      kind: "choice",
      value: choices[0]?.value ?? "",
      choices,
    };
    return askForm({
      title: "New campaign",
      hint: "It starts with the options chosen on the rules page, and keeps its own from then on.",
      fields: [typedField("name", "Name", "text"), system],
      button: "Create",
      submit: (values) => this.#create(this.#system(`${values.system}`), values.name, false),
    });
  }

  #system(id: string): SystemCard {
    return (
      this.systems.find((system) => system.id === id) ?? { id, title: id, game: "", options: [] }
    );
  }

  #import({ target }: Event): void {
    const input = target as HTMLInputElement;
    const [file] = input.files ?? [];
    if (!file) return;
    askToPersist();
    void this.#attempt(async () => {
      const reading = withProgress("Reading the backup", (progress) =>
        importBackup(file, progress),
      );
      const { id, saved } = await reading.finally(() => {
        input.value = "";
      });
      const twin = this.#records?.some(
        ({ name, deletedAt }) => name === saved.record.name && !deletedAt,
      );
      toast(
        twin ? "Imported as a second campaign of that name. The first is untouched." : "Imported.",
      );
      show(this, { id, system: saved.record.system });
    });
  }

  #erase({ id, name }: CampaignRecord): Promise<void> {
    return askForm({
      title: `Erase ${name}?`,
      hint: "This cannot be undone. Only a backup file would bring it back.",
      fields: [],
      button: "Erase for good",
      submit: () => erase(id).then(() => Session.forget(id)),
    });
  }

  #row(record: CampaignRecord): TemplateResult {
    const { id, name, system, playedAt, position } = record;
    const link = (label: string, job: () => Promise<unknown>, style = "") =>
      html`<button type="button" class="wb-link ${style}" aria-label="${label}: ${name}" @click=${() => this.#attempt(job)}>${label}</button>`;
    if (record.deletedAt) {
      return html`
        <li class="wb-deleted">
          <span><bdi>${name}</bdi> was deleted.</span>
          ${link("Undo delete", () => mark(id, "deletedAt", 0), "wb-undo-delete")}
          ${link("Erase", () => this.#erase(record))}
        </li>
      `;
    }
    return html`
      <li>
        <button type="button" class="wb-shelf-open" @click=${() => show(this, { id, system })}>
          <strong><bdi>${name}</bdi></strong>
          <span>${this.#system(system).title} · ${position.toLocaleString()} in the log · ${when(playedAt)}</span>
        </button>
        <div class="wb-row">
          <small>${lastBackup(record)}</small>
          ${link("Back up", () => backUp(Session.of(id)))} ${link("Delete", () => mark(id, "deletedAt", Date.now()))}
        </div>
      </li>
    `;
  }

  protected override render(): TemplateResult | typeof nothing {
    if (!this.#records) return nothing;
    const sample = (system: SystemCard) => {
      const start = () => {
        if (engine.state !== "ready") toast("Opening as soon as the rules have loaded…");
        return this.#attempt(() => this.#create(system, "Sample party", true));
      };
      return html`<button type="button" class="wb-shelf-open" @click=${start}><strong>${system.title}</strong> <span>${system.game}</span></button>`;
    };
    const records = this.#records.toSorted((a, b) => +Boolean(a.deletedAt) - +Boolean(b.deletedAt));
    return html`
      <p class="wb-error" role="alert">${this.notice}</p>
      ${
        records.length
          ? html`<ul class="wb-shelf" id="backup">${records.map((record) => this.#row(record))}</ul>`
          : html`<p class="wb-lede">Keep a party's cards, wounds and dressings from one evening to the next.</p>`
      }
      <div class="wb-row">
        <button type="button" class="wb-button wb-primary" @click=${this.#new}>New campaign</button>
        <label class="wb-button wb-file">Import a backup<input type="file" @change=${this.#import} /></label>
      </div>
      <h2>Try a sample party</h2>
      <div class="wb-samples">${this.systems.map(sample)}</div>
      <h2>Where campaigns live</h2>
      <p>
        In this browser, at this address, and nowhere else. A browser may clear them, when it is short
        of space or after a week or more without a visit, so make a backup at the end of each evening.
        ${SECRETS}
      </p>
      <wb-engine-status></wb-engine-status>
    `;
  }
}

customElements.define("wb-shelf", Shelf);
