/** Fetches the engine's files, and says what is wrong when that fails. */

function fileName(url: URL): string {
  return url.pathname.slice(url.pathname.lastIndexOf("/") + 1);
}

export function interrupted(url: URL): Error {
  return new Error(`No connection: ${fileName(url)} did not arrive.`);
}

export function damaged(url: URL): Error {
  return new Error(`${fileName(url)} arrived damaged.`);
}

export async function fetchFile(url: URL, cache: RequestCache): Promise<Response> {
  const response = await fetch(url, { cache }).catch(() => {
    throw interrupted(url);
  });
  // A browser's cache holds errors too, and a retry must not be answered with one.
  if (!response.ok && cache !== "reload") return fetchFile(url, "reload");
  if (response.status === 404) throw new Error(`${fileName(url)} is missing from the server.`);
  if (!response.ok) throw new Error(`Server error ${response.status} for ${fileName(url)}.`);
  return response;
}

/** A browser never says why a script would not load, so fetch it again to find out. */
export async function whyScriptFailed(url: URL): Promise<string> {
  try {
    const type = (await fetchFile(url, "reload")).headers.get("Content-Type") ?? "none";
    return /(java|ecma)script/i.test(type)
      ? `This browser would not run ${fileName(url)}.`
      : `Wrong content type (${type.split(";")[0]}) for ${fileName(url)}.`;
  } catch (error) {
    return causeOf(error);
  }
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
