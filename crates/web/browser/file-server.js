// A plain file server for the static site: in a subfolder, with no compression and no special header.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const SUBFOLDER = "/club/othello/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** A test may change `folder`, and make `withholds` true of a path. `sent` has each path and its bytes. */
export async function serveFiles(folder) {
  const files = { folder, withholds: () => false, sent: [] };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const path = pathname.startsWith(SUBFOLDER) && (pathname.slice(SUBFOLDER.length) || "index.html");
    const body =
      path && !files.withholds(path) && (await readFile(join(files.folder, path)).catch(() => null));
    if (!body) return void response.writeHead(404).end();
    files.sent.push([path, body.length]);
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return Object.assign(files, { url: `http://127.0.0.1:${server.address().port}${SUBFOLDER}`, stop });
}
