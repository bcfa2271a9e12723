// A plain file server: no rewrite rule, no compression, and no type for WebAssembly.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png" };

export async function serveFiles(folder) {
  /** `intercept` may answer a request itself, or delay it. It resolves to whether it has answered. */
  const files = { requests: [], isDown: false, intercept: null };
  const server = createServer(async (request, response) => {
    if (files.isDown) return request.socket.destroy();
    const { pathname } = new URL(request.url, files.origin);
    if (await files.intercept?.(pathname, response)) return null;
    const file = path.join(folder, pathname, pathname.endsWith("/") ? "index.html" : "");
    const content = await readFile(file).catch(() => null);
    files.requests.push({ pathname, content });
    const headers = { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream", "cache-control": "no-store" };
    return response.writeHead(content ? 200 : 404, headers).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  files.origin = `http://127.0.0.1:${server.address().port}`;
  files.stop = () => server.close().closeAllConnections();
  return files;
}
