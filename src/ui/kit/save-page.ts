/** Saves a component as one self-contained HTML page. The browser writes the markup, so every name and value stays text. */
import { flushSync, mount, unmount, type Component } from 'svelte';
import { fileStem, saveFile } from './save-file.ts';

/** `style` and `script` must be our own, and never a person's text. */
export async function savePage<Props extends object>(
  name: string,
  component: Component<Props>,
  props: Props,
  { style = '', script }: { readonly style?: string; readonly script?: string },
): Promise<void> {
  const holder = document.createElement('div');
  const drawn = mount(component, { target: holder, props });
  flushSync();
  const body = holder.innerHTML;
  await unmount(drawn);

  const title = document.createElement('title');
  title.textContent = name;
  const scripts = script ? `; script-src 'sha256-${await digest(script)}'` : '';
  const page = [
    '<!doctype html><html lang="en"><head><meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'${scripts}">`,
    title.outerHTML,
    `<style>${styles()}${style}</style></head><body>`,
    body,
    `${script ? `<script>${script}</script>` : ''}</body></html>`,
  ];
  saveFile(`${fileStem(name)}.html`, new Blob(page, { type: 'text/html' }));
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
