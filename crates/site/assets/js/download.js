const TIMEOUT_MS = 60_000;

/**
 * Fetches and reads one of the site's files. However that fails, the error is in a player's words.
 * @template Content
 * @param {string | URL} address
 * @param {(response: Response) => Promise<Content>} read
 * @param {RequestInit} options
 */
export async function download(address, read, options = {}) {
  const response = await fetch(address, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => {
    throw new Error("The site cannot be reached. Check your connection.");
  });
  if (!response.ok) throw new Error(`The site answered with error ${response.status}.`);
  return read(response).catch(() => {
    throw new Error("What arrived is not what the site sent. The network may want you to log in.");
  });
}
