/** The built site, served as GitHub Pages would serve it: under a sub-path, with no special headers. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import sirv from 'sirv';

const subPath = '/some/folder';

export const sitePort = Number(process.env.ASKTAB_PORT ?? 4180);
export const siteFolder = process.env.ASKTAB_DIST ?? 'dist';

export function siteUrl(port: number): string {
  return `http://127.0.0.1:${port}${subPath}/`;
}

/** The Chromium on PATH. With none, Playwright uses its own. */
export function chromiumPath(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders
    .flatMap((folder) => [join(folder, 'chromium'), join(folder, 'chromium-browser')])
    .find(existsSync);
}

/** With no port, takes a free one. */
export async function serveSite(port = 0): Promise<{ url: string; stop(): Promise<void> }> {
  const files = sirv(siteFolder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(`${subPath}/`)) return void response.writeHead(404).end();
    request.url = request.url.slice(subPath.length);
    files(request, response);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');

  return {
    url: siteUrl((server.address() as AddressInfo).port),
    async stop() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}
