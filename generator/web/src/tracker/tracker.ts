import { html, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { engine } from "../engine/client";
import { recall, remember } from "../page/remembered";
import { Session } from "../store/session";
import type { SystemCard } from "../types";
import { Widget } from "../widgets/widget";
import "./campaign";
import "./shelf";

/** `<wb-tracker>`: the shelf of campaigns, or the one that is open. */
class Tracker extends Widget {
  #systems: SystemCard[] = [];
  #open = { id: "", system: "" };
  #notice = "";

  override connectedCallback(): void {
    super.connectedCallback();
    this.#systems = this.plan();
    // A link to `#backup` wants the list; anyone else wants the campaign that they left open.
    if (location.hash !== "#backup") this.#open = recall("campaign", this.#open);
    engine.start(this.#open.system ? [this.#open.system] : []);
    this.listen(window, "hashchange", () => location.hash === "#backup" && this.#show({}));
    this.listen<CustomEvent>(this, "wb-show", ({ detail }) => this.#show(detail));
  }

  #show({ id = "", system = "", notice = "" }): void {
    this.#open = { id, system };
    this.#notice = notice;
    remember("campaign", this.#open);
    if (id && location.hash) history.replaceState(history.state, "", location.pathname);
    this.requestUpdate();
    scrollTo({ top: 0, behavior: "instant" });
    void this.updateComplete.then(() =>
      this.querySelector<HTMLElement>(":scope > *")?.focus({ preventScroll: true }),
    );
  }

  protected override render(): unknown {
    const { id } = this.#open;
    const shelf: TemplateResult = html`<wb-shelf tabindex="-1" .systems=${this.#systems} .notice=${this.#notice}></wb-shelf>`;
    return id
      ? keyed(id, html`<wb-campaign tabindex="-1" .session=${Session.of(id)}></wb-campaign>`)
      : shelf;
  }
}

customElements.define("wb-tracker", Tracker);
