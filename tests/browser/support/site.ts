/** The built site, served as GitHub Pages would serve it: under a sub-path, with no special headers. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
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

export interface Site {
  readonly url: string;
  /** Change it to publish another version. */
  folder: string;
  /** Sees each request first, and gives true if it has answered it. */
  intercept?(request: IncomingMessage, response: ServerResponse): unknown;
  stop(): Promise<void>;
}

/** With no port, takes a free one. */
export async function serveSite(port = 0): Promise<Site> {
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(`${subPath}/`)) return void response.writeHead(404).end();
    request.url = request.url.slice(subPath.length);
    if (site.intercept?.(request, response) === true) return;
    sirv(site.folder, { dev: true, etag: true })(request, response);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');

  const site: Site = {
    url: siteUrl((server.address() as AddressInfo).port),
    folder: siteFolder,
    async stop() {
      if (!server.listening) return;
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
  return site;
}
