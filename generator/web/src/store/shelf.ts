/** The list of campaigns in this browser. */
import { type CampaignRecord, changes, database, STORES, within } from "./database";

export async function listCampaigns(): Promise<CampaignRecord[]> {
  const all = await (await database()).getAll("campaigns");
  return all.filter(({ roller }) => !roller).sort((a, b) => b.playedAt - a.playedAt);
}

/** Note a backup or a deletion. Neither changes the campaign, so its revision stays. */
export async function mark(id: string, key: "backupAt" | "deletedAt", time: number): Promise<void> {
  const tx = (await database()).transaction("campaigns", "readwrite");
  const writing = async () => {
    const record = await tx.store.get(id);
    if (record) await tx.store.put({ ...record, [key]: time });
  };
  await Promise.all([writing(), tx.done]);
  changes.postMessage(id);
}

export async function erase(id: string): Promise<void> {
  const tx = (await database()).transaction(STORES, "readwrite");
  await Promise.all([
    tx.objectStore("campaigns").delete(id),
    tx.objectStore("characters").delete(within(id)),
    tx.objectStore("entries").delete(within(id)),
    tx.done,
  ]);
  changes.postMessage(id);
}
