/** Stores memory without its empty pages, which are most of it. */

const PAGE = 65_536;

export interface Sparse {
  size: number;
  /** A character for each page: `1` if it is stored, `0` if it is all zeros. */
  pages: string;
}

export function pack(memory: Uint8Array<ArrayBuffer>): [Sparse, Blob] {
  const stored: Uint8Array<ArrayBuffer>[] = [];
  let pages = "";
  for (let start = 0; start < memory.length; start += PAGE) {
    const page = memory.subarray(start, start + PAGE);
    const used = !isEmpty(new Int32Array(page.buffer, page.byteOffset, page.length / 4));
    if (used) stored.push(page);
    pages += used ? "1" : "0";
  }
  return [{ size: memory.length, pages }, new Blob(stored)];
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

/** A plain loop: a callback for each of eight million words would hold up the first roll. */
function isEmpty(words: Int32Array): boolean {
  for (let index = 0; index < words.length; index++) if (words[index] !== 0) return false;
  return true;
}
