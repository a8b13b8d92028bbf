/** The players' window. It opens no campaign and reads no store: it only hears the players' view. */
import { html, nothing, type TemplateResult } from "lit";
import { siteUrl } from "../site";
import type { Session } from "../store/session";
import type { PartyView } from "../types";
import { steps } from "../widgets/log";
import { plainSheet, stats } from "../widgets/sheet";
import { Widget } from "../widgets/widget";

type Message = { id: string } & ({ says: "watching" | "open" } | { says: "view"; view: PartyView });

const channel = new BroadcastChannel("woundbook-players");
const RECENT = 4;

function tell(message: Message): void {
  channel.postMessage(message);
}

export function openPlayerView(id: string): void {
  window.open(siteUrl(`table/players/#${id}`), `woundbook-players-${id}`, "popup,noopener");
}

/** Send a session's player view to any window that asks for it, until the signal. */
export function broadcast(session: Session, signal: AbortSignal): void {
  const { id } = session;
  const send = () => session.players && tell({ id, says: "view", view: session.players });
  const hear = ({ data }: MessageEvent<Message>) => {
    if (data.id !== id || data.says !== "watching") return;
    session.showing.players = true;
    session.open().catch(console.warn);
  };
  session.addEventListener("change", send, { signal });
  channel.addEventListener("message", hear, { signal });
  tell({ id, says: "open" });
}

class Players extends Widget {
  #view: PartyView | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    const id = location.hash.slice(1);
    this.listen<MessageEvent<Message>>(channel, "message", ({ data }) => {
      if (data.id !== id) return;
      if (data.says === "open") tell({ id, says: "watching" });
      if (data.says === "view") this.#view = data.view;
      this.requestUpdate();
    });
    tell({ id, says: "watching" });
  }

  protected override render(): TemplateResult {
    const view = this.#view;
    if (!view) {
      return html`<p class="wb-lede">Waiting for the GM. This window follows a campaign that is open in the tracker, in the same browser.</p>`;
    }
    const [latest, ...earlier] = view.log.toReversed().slice(0, RECENT);
    const gone = view.characters.filter(({ standing }) => standing !== "active");
    return html`
      <div class="wb-campaign-head"><h2><bdi>${view.name}</bdi></h2>${stats(view.overview)}</div>
      <div class="wb-players-news wb-${latest?.tone ?? "plain"}">
        <p role="log">${latest?.summary}</p>
        ${latest ? steps(latest) : nothing}
      </div>
      <div class="wb-party-sheets">${view.characters.filter(({ standing }) => standing === "active").map(plainSheet)}</div>
      <ul class="wb-players-earlier">${earlier.map(({ summary }) => html`<li>${summary}</li>`)}</ul>
      ${gone.length ? html`<p class="wb-note">Gone: ${gone.map(({ name, standing }) => `${name} (${standing})`).join(", ")}.</p>` : nothing}
    `;
  }
}

customElements.define("wb-players", Players);
