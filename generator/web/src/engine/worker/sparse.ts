/** Stores memory without its empty pages, which are most of it. */

const PAGE = 65_536;
const STRETCH = 32 * PAGE;

export interface Sparse {
  size: number;
  /** A character for each page: `1` if it is stored, `0` if it is all zeros. */
  pages: string;
}

/** Works in short stretches, so that a roll made meanwhile is not kept waiting. */
export async function pack(memory: Uint8Array<ArrayBuffer>): Promise<[Sparse, Blob]> {
  const stretches: Blob[] = [];
  let pages = "";
  for (let from = 0; from < memory.length; from += STRETCH) {
    await new Promise((resume) => setTimeout(resume));
    const stored: Uint8Array<ArrayBuffer>[] = [];
    for (let start = from; start < Math.min(from + STRETCH, memory.length); start += PAGE) {
      const page = memory.subarray(start, start + PAGE);
      const used = !isEmpty(new Int32Array(page.buffer, page.byteOffset, page.length / 4));
      if (used) stored.push(page);
      pages += used ? "1" : "0";
    }
    stretches.push(new Blob(stored));
  }
  return [{ size: memory.length, pages }, new Blob(stretches)];
}

export function unpack({ size, pages }: Sparse, stored: ArrayBuffer): ArrayBuffer {
  const memory = new Uint8Array(size);
  let read = 0;
  for (let start = 0; start < size; start += PAGE) {
    if (pages[start / PAGE] === "0") continue;
    const length = Math.min(PAGE, size - start);
    memory.set(new Uint8Array(stored, read, length), start); // Throws if `stored` is cut short.
    read += length;
  }
  return memory.buffer;
}

/** A plain loop, since it looks at millions of words. */
function isEmpty(words: Int32Array): boolean {
  for (let index = 0; index < words.length; index++) if (words[index] !== 0) return false;
  return true;
}
