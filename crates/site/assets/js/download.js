import { say } from "./words.js";

const TIMEOUT_MS = 60_000;

/** It may come before the words have, so it is worded only when it is read. */
class DownloadError extends Error {
  /** @param {Parameters<typeof say>} phrase */
  constructor(...phrase) {
    super();
    this.phrase = phrase;
  }

  get message() {
    return say(...this.phrase);
  }
}

/**
 * Fetches and reads one of the site's files. However that fails, the error is in a player's words.
 * @template Content
 * @param {string | URL} address
 * @param {(response: Response) => Promise<Content>} read
 * @param {RequestInit} options
 */
export async function download(address, read, options = {}) {
  const response = await fetch(address, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => {
    throw new DownloadError("unreachable");
  });
  if (!response.ok) throw new DownloadError("error-status", { status: response.status });
  return read(response).catch(() => {
    throw new DownloadError("intercepted");
  });
}
