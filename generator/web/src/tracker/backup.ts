/** The dialogs and words round backups. */
import { html } from "lit";
import type { CampaignRecord } from "../store/database";
import type { Session } from "../store/session";
import { exportBackup, type Progress } from "../store/transfer";
import { openDialog } from "../widgets/dialog";
import { when } from "../widgets/log";
import { toast } from "../widgets/toast";
import { messageOf } from "../widgets/widget";

export const SECRETS =
  "A backup holds every secret, face-down cards too. Keep it from the players.";
const QUICK_MS = 200;

export function lastBackup({ backupAt }: CampaignRecord): string {
  return backupAt ? `Last backup: ${when(backupAt)}` : "No backup yet";
}

export function needsBackup({ backupAt = 0, playedAt }: CampaignRecord): boolean {
  return playedAt > backupAt;
}

/** Run a job, with a progress bar unless it is over at once. */
export async function withProgress<T>(
  title: string,
  job: (progress: Progress) => Promise<T>,
): Promise<T> {
  let done = 0;
  let dialog: ReturnType<typeof openDialog> | undefined;
  const timer = setTimeout(() => {
    dialog = openDialog(title, () => html`<progress aria-label=${title} value=${done}></progress>`);
  }, QUICK_MS);
  try {
    return await job((fraction) => {
      done = fraction;
      dialog?.redraw();
    });
  } finally {
    clearTimeout(timer);
    dialog?.close();
  }
}

/** True once the file has been handed to the browser. */
export async function backUp(session: Session): Promise<boolean> {
  try {
    await withProgress("Making the backup", async (progress) => {
      if (!session.view) await session.open();
      await exportBackup(session, progress);
    });
    toast(`Backup made. ${SECRETS}`);
    session.dispatchEvent(new Event("change"));
    return true;
  } catch (error) {
    toast(`No backup was made. ${messageOf(error)}`);
    return false;
  }
}

/** Ask the browser not to clear the store when it is short of space. Plain HTTP cannot. */
export function askToPersist(): void {
  navigator.storage?.persist?.().catch(console.warn);
}
