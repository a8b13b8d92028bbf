/** One campaign's records: those in the store, and any that it has so far refused. */
import type { Writes } from "../types";
import { type CampaignRecord, changes, database, STORES, within } from "./database";

/** Another tab saved first. */
export class Overtaken extends Error {}

export class Saved {
  record: CampaignRecord;
  characters: Record<string, string> = {};
  /** Every entry that has passed through, so that a backup needs a failing store the least. */
  readonly #entries = new Map<number, string>();
  #unsaved: { characters: Set<string>; entries: Set<number> } | undefined;

  constructor(id: string, roller: boolean) {
    const blank = { name: "", system: "", head: "", position: 0, length: 0, playedAt: 0 };
    this.record = { id, roller, revision: 0, ...blank };
  }

  get behind(): boolean {
    return Boolean(this.#unsaved);
  }

  /** Read the state, and the entries round the place in the log. False if there is none. */
  async load(reach: number): Promise<boolean> {
    const { id } = this.record;
    const tx = (await database()).transaction(STORES);
    tx.done.catch(() => {}); // The request that failed says why.
    const record = await tx.objectStore("campaigns").get(id);
    if (!record) return false;
    const start = Math.max(0, record.position - reach);
    const [ids, characters, entries] = await Promise.all([
      tx.objectStore("characters").getAllKeys(within(id)),
      tx.objectStore("characters").getAll(within(id)),
      tx.objectStore("entries").getAll(within(id, start, record.position + reach)),
    ]);
    this.record = record;
    this.characters = Object.fromEntries(
      ids.map(([, who], place) => [who, characters[place] ?? ""]),
    );
    this.#unsaved = undefined;
    this.#entries.clear();
    for (const [place, text] of entries.entries()) this.#entries.set(start + place, text);
    return true;
  }

  /** The entries from `start` up to `end`, by their place in the log. */
  async entries(start: number, end: number): Promise<Record<number, string>> {
    const first = Math.max(0, start);
    const last = Math.min(end, this.record.length);
    const places = Array.from({ length: Math.max(0, last - first) }, (_, nth) => first + nth);
    let stored: string[] = [];
    if (places.some((place) => !this.#entries.has(place))) {
      stored = await (await database()).getAll("entries", within(this.record.id, first, last));
    }
    return Object.fromEntries(
      places.map((place) => {
        const text = this.#entries.get(place) ?? stored[place - first];
        if (text === undefined)
          throw new Error("Part of the log is missing from this browser's store.");
        return [place, text];
      }),
    );
  }

  take({ characters, entries, ...summary }: Writes): void {
    this.#unsaved ??= { characters: new Set(), entries: new Set() };
    this.record = { ...this.record, ...summary, playedAt: Date.now() };
    for (const [id, text] of Object.entries(characters)) {
      if (text === null) delete this.characters[id];
      else this.characters[id] = text;
      this.#unsaved.characters.add(id);
    }
    for (const [place, text] of Object.entries(entries)) {
      this.#entries.set(+place, text);
      this.#unsaved.entries.add(+place);
    }
  }

  /** Store all that is unsaved in one transaction, or none of it. */
  async save(): Promise<void> {
    const unsaved = this.#unsaved;
    if (!unsaved) return;
    const { id, revision, length, roller } = this.record;
    // A roller holds nothing that is worth waiting for the disk.
    const durability = roller ? "relaxed" : "strict";
    const tx = (await database()).transaction(STORES, "readwrite", { durability });
    // Each request fails with the transaction, whose own error is the one to report.
    const send = (request: Promise<unknown>) => void request.catch(() => {});
    send(tx.done);
    const record = { ...this.record, revision: revision + 1, deletedAt: 0 };
    try {
      const stored = await tx.objectStore("campaigns").get(id);
      if (!stored && revision) throw new Error("The campaign has been cleared from this browser.");
      if ((stored?.revision ?? 0) !== revision)
        throw new Overtaken("Another tab has changed this campaign.");
      record.backupAt = stored?.backupAt ?? record.backupAt ?? 0;
      send(tx.objectStore("campaigns").put(record));
      const characters = tx.objectStore("characters");
      for (const who of unsaved.characters) {
        const text = this.characters[who];
        send(text ? characters.put(text, [id, +who]) : characters.delete([id, +who]));
      }
      const entries = tx.objectStore("entries");
      for (const place of unsaved.entries) {
        if (place < length) send(entries.put(this.#entries.get(place) ?? "", [id, place]));
      }
      if (length < (stored?.length ?? 0)) send(entries.delete(within(id, length)));
    } catch (error) {
      try {
        tx.abort();
      } catch {
        // It had already ended.
      }
      throw error;
    }
    await tx.done;
    this.record = record;
    this.#unsaved = undefined;
    changes.postMessage(id);
  }
}
