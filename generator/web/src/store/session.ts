/** An open campaign: the engine acts, the store saves, and only then does the view change. */
import { engine, Refusal } from "../engine/client";
import type { PartyView, View, Writes } from "../types";
import { changes } from "./database";
import { Overtaken, Saved } from "./saved";

interface Shown {
  view: View;
  players?: PartyView;
  writes?: Writes;
}

interface Request {
  op: string;
  [part: string]: unknown;
}

export const PAGE = 20;
const ROLLER_LINES = 5;

export class Session extends EventTarget {
  static readonly #all = new Map<string, Session>();

  view: View | undefined;
  /** What the players may see, kept up to date only while `showing.players` is set. */
  players: PartyView | undefined;
  showing: { focus?: number | undefined; whole?: boolean; players?: boolean } = {};
  /** Why the last save failed, while anything is unsaved. */
  saveError = "";
  readonly saved: Saved;
  #turn: Promise<unknown> = Promise.resolve();

  static {
    changes.addEventListener("message", ({ data }) => {
      const session = Session.#all.get(data);
      if (session) void session.#catchUp();
    });
    addEventListener("beforeunload", (event) => Session.unsaved().length && event.preventDefault());
  }

  /** Sessions outlive the page that opened them, so that moving about loses nothing unsaved. */
  static of(id: string, roller = false): Session {
    const session = Session.#all.get(id) ?? new Session(id, roller);
    Session.#all.set(id, session);
    return session;
  }

  static unsaved(): Session[] {
    return [...Session.#all.values()].filter(({ saved }) => saved.behind && !saved.record.roller);
  }

  static forget(id: string): void {
    Session.#all.delete(id);
  }

  private constructor(
    readonly id: string,
    roller: boolean,
  ) {
    super();
    this.saved = new Saved(id, roller);
  }

  /** Open from the store. `fresh` is the campaign to create if it has none that will open. */
  open(fresh?: object): Promise<void> {
    return this.#inTurn(async () => {
      if (this.view) return this.#show(await this.#send<Shown>({ op: "view" }));
      try {
        if (!this.saved.behind && !(await this.saved.load(PAGE + 1))) {
          throw new Error("That campaign is no longer in this browser.");
        }
        this.#show(await this.#reopen());
      } catch (error) {
        if (!fresh) throw error;
        await this.#create(fresh);
      }
    });
  }

  create(campaign: object): Promise<void> {
    return this.#inTurn(() => this.#create(campaign));
  }

  /** Take an imported campaign's records as this session's own. */
  adopt(writes: Writes): Promise<void> {
    return this.#inTurn(async () => {
      this.saved.take(writes);
      await this.#keep(await this.#reopen());
    });
  }

  change(request: Request): Promise<void> {
    return this.#inTurn(async () => {
      if (await this.#apply(request)) return;
      // Nothing of a roller's is lost by rolling on top of the other tab's result.
      if (this.saved.record.roller && (await this.#apply(request))) return;
      const message =
        "Another tab changed this campaign first. This is its latest state: try again.";
      throw new Refusal("overtaken", null, message);
    });
  }

  ask<T>(request: Request): Promise<T> {
    return this.#inTurn(() => this.#send<T>(request));
  }

  /** Run a longer job, such as a backup, with no action coming between its requests. */
  exclusively<T>(job: (ask: <A>(request: Request) => Promise<A>) => Promise<T>): Promise<T> {
    return this.#inTurn(() => job((request) => this.#send(request)));
  }

  retrySave(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#save().catch((error) => this.#failed(error));
      this.dispatchEvent(new Event("change"));
    });
  }

  #inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(job);
    this.#turn = result.catch(() => {});
    return result;
  }

  async #create(campaign: object): Promise<void> {
    const { roller } = this.saved.record;
    await this.#keep(
      await engine.ask<Shown>(this.#addressed({ op: "create", roller, ...campaign })),
    );
  }

  /** False if another tab got there first, in which case its state has been loaded instead. */
  async #apply(request: Request): Promise<boolean> {
    const { position } = this.saved.record;
    const moves = request.op === "undo" || request.op === "redo";
    const entries = moves ? await this.saved.entries(position - PAGE - 1, position + 2) : {};
    return this.#keep(await this.#send<Shown>({ ...request, entries }));
  }

  async #keep(shown: Shown): Promise<boolean> {
    const wasBehind = this.saved.behind && Boolean(this.view);
    if (shown.writes) this.saved.take(shown.writes);
    try {
      await this.#save();
    } catch (error) {
      // Earlier actions that only this tab has are never dropped for another tab's.
      if (error instanceof Overtaken && !wasBehind && (await this.saved.load(PAGE + 1))) {
        this.#show(await this.#reopen());
        return false;
      }
      this.#failed(error);
    }
    this.#show(shown);
    return true;
  }

  async #save(): Promise<void> {
    await this.saved.save();
    this.saveError = "";
  }

  #failed(error: unknown): void {
    const { name, message } = (error ?? {}) as Partial<Error>;
    this.saveError =
      name === "QuotaExceededError"
        ? "This browser's storage is full."
        : name === "Error" && message
          ? message
          : "This browser refuses to store it, as some do in a private window.";
  }

  #catchUp(): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.view || this.saved.behind) return;
      if (await this.saved.load(PAGE + 1)) this.#show(await this.#reopen());
    }).catch(console.warn); // The next save checks the revision in any case.
  }

  #addressed(request: Request): Request {
    const lines = this.saved.record.roller ? ROLLER_LINES : PAGE;
    return { id: this.id, at: new Date().toISOString(), lines, ...this.showing, ...request };
  }

  async #reopen(): Promise<Shown> {
    const { head, roller, position } = this.saved.record;
    const entries = await this.saved.entries(position - PAGE, position + 1);
    const { characters } = this.saved;
    return engine.ask(this.#addressed({ op: "open", head, characters, entries, roller }));
  }

  /** A worker that has died took its campaigns with it, so carry on from the saved state. */
  async #send<T>(request: Request): Promise<T> {
    try {
      return await engine.ask<T>(this.#addressed(request));
    } catch (error) {
      if (!(error instanceof Refusal && ["not-open", "restarted"].includes(error.code)))
        throw error;
      await this.#reopen();
      return engine.ask<T>(this.#addressed(request));
    }
  }

  #show({ view, players }: Shown): void {
    this.view = view;
    this.players = players;
    this.dispatchEvent(new Event("change"));
  }
}
