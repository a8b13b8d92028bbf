/** Campaigns in and out as files, a piece at a time, so that progress shows and memory stays low. */
import { engine } from "../engine/client";
import type { Writes } from "../types";
import { newId } from "./database";
import { Session } from "./session";
import { mark } from "./shelf";

export type Progress = (done: number) => void;

const PIECE_BYTES = 1_000_000;
const BATCH = 500;

function download(parts: BlobPart[], name: string, extension: string, type: string): void {
  const stem = name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "campaign";
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type }));
  link.download = `${stem}-${new Date().toLocaleDateString("sv")}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function exportBackup(session: Session, progress: Progress): Promise<void> {
  return session.exclusively(async (ask) => {
    const frame = await ask<Record<"before" | "between" | "after", string>>({ op: "export" });
    const { length, name } = session.saved.record;
    const parts = [frame.before];
    for (let start = 0; start < length; start += BATCH) {
      const texts = Object.values(await session.saved.entries(start, start + BATCH));
      parts.push((start ? frame.between : "") + texts.join(frame.between));
      progress(start / length);
    }
    download([...parts, frame.after], name, "woundbook.json", "application/json");
    session.saved.record.backupAt = Date.now();
    // A store that is failing is the very time for a backup.
    await mark(session.id, "backupAt", Date.now()).catch(console.warn);
  });
}

export function exportLog(session: Session, progress: Progress): Promise<void> {
  return session.exclusively(async (ask) => {
    const { position, name } = session.saved.record;
    const parts: string[] = [];
    for (let start = 0; start < position || !start; start += BATCH) {
      const end = start + BATCH;
      parts.push(
        await ask({ op: "markdown", start, end, entries: await session.saved.entries(start, end) }),
      );
      progress(start / (position || 1));
    }
    download(parts, name, "md", "text/markdown");
  });
}

function base64(piece: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error("The file could not be read."));
    reader.readAsDataURL(piece);
  });
}

/** Import a backup as a new campaign, beside any that are here. A refusal changes nothing. */
export async function importBackup(file: Blob, progress: Progress): Promise<Session> {
  await engine.ask({ op: "import-start", size: file.size });
  for (let start = 0; start < file.size; start += PIECE_BYTES) {
    await engine.ask({
      op: "import-feed",
      data: await base64(file.slice(start, start + PIECE_BYTES)),
    });
    progress((0.3 * start) / file.size);
  }
  const length = await engine.ask<number>({ op: "import-feed", data: "", last: true });
  let writes: Writes | undefined;
  while (!writes) {
    const step = await engine.ask<{ passed?: number; writes?: Writes }>({ op: "import-audit" });
    progress(0.3 + (0.55 * (step.passed ?? length)) / (length || 1));
    writes = step.writes;
  }
  for (let start = 0; start < length; start += BATCH) {
    const texts = await engine.ask<string[]>({ op: "import-take", start, end: start + BATCH });
    for (const [nth, text] of texts.entries()) writes.entries[start + nth] = text;
    progress(0.85 + (0.05 * start) / length);
  }
  const session = Session.of(newId());
  session.saved.record.backupAt = Date.now();
  await session.adopt(writes);
  return session;
}
