/** Saves answers as one self-contained HTML page. The browser writes the markup, so every name and value stays text. */
import { flushSync, mount, unmount, type ComponentProps } from 'svelte';
import { fileStem, saveFile } from '../kit/save-file.ts';
import player from './replay-player.js?raw';
import Replay from './Replay.svelte';

export async function saveReplay(props: ComponentProps<typeof Replay>): Promise<void> {
  const holder = document.createElement('div');
  const drawn = mount(Replay, { target: holder, props });
  flushSync();
  const body = holder.innerHTML;
  await unmount(drawn);

  const title = document.createElement('title');
  title.textContent = props.title;
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${await digest(player)}'`;
  const page = [
    '<!doctype html><html lang="en"><head><meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    title.outerHTML,
    `<style>${styles()}</style></head><body>`,
    body,
    `<script>${player}</script></body></html>`,
  ];
  saveFile(`${fileStem(props.title)}.html`, new Blob(page, { type: 'text/html' }));
}

/** The page's own rules, less the fonts, which would have to be fetched. */
function styles(): string {
  return [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => !(rule instanceof CSSFontFaceRule))
    .map((rule) => rule.cssText)
    .join('\n');
}

async function digest(text: string): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return btoa(String.fromCharCode(...new Uint8Array(hash)));
}
