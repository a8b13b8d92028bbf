/** The browser's store. Python writes every record; this side only keeps them. */
import { type DBSchema, type IDBPDatabase, openDB } from "idb";

export interface CampaignRecord {
  id: string;
  name: string;
  system: string;
  /** Goes up with every save, so that a tab can tell when another has saved first. */
  revision: number;
  position: number;
  length: number;
  head: string;
  playedAt: number;
  roller: boolean;
  backupAt?: number;
  deletedAt?: number;
}

interface Schema extends DBSchema {
  campaigns: { key: string; value: CampaignRecord };
  characters: { key: [string, number]; value: string };
  entries: { key: [string, number]; value: string };
}

export const STORES = ["campaigns", "characters", "entries"] as const;

let opening: Promise<IDBPDatabase<Schema>> | undefined;

function forget(): void {
  opening = undefined;
}

export async function database(): Promise<IDBPDatabase<Schema>> {
  try {
    opening ??= openDB<Schema>("woundbook", 1, {
      upgrade(db) {
        db.createObjectStore("campaigns", { keyPath: "id" });
        db.createObjectStore("characters");
        db.createObjectStore("entries");
      },
      // Safari drops the connection while a tab sleeps, and a later release may need it closed.
      terminated: forget,
      blocking(_from, _to, event) {
        (event.target as IDBDatabase).close();
        forget();
      },
    });
    return await opening;
  } catch (error) {
    forget();
    throw error;
  }
}

/** The keys of one campaign's records, from `start` up to but not including `end`. */
export function within(id: string, start = 0, end = Number.POSITIVE_INFINITY): IDBKeyRange {
  return IDBKeyRange.bound([id, start], [id, end], false, true);
}

/** Tells other tabs the id of a campaign that has changed. */
export const changes = new BroadcastChannel("woundbook-store");

export function newId(): string {
  // `randomUUID` is missing over plain HTTP.
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
