import { notices } from '../state/notices.svelte.ts';

/** Copies `text`, and says that `what` was copied. Safari lets only a click start a copy, so pass text that is on its way as a promise. */
export function copyText(text: string | Promise<string>, what: string): Promise<void> {
  return notices.attempt('Could not copy', async () => {
    const type = 'text/plain';
    const content = Promise.resolve(text).then((ready) => new Blob([ready], { type }));
    await Promise.all([content, navigator.clipboard.write([new ClipboardItem({ [type]: content })])]);
    notices.info(`Copied ${what}`);
  });
}
