/** Where a line of a report opens as an ordinary answer: in the thread, unless the page has another place for it. */
import { getContext, setContext } from 'svelte';
import type { Reading } from '../../session/answers.ts';
import { route } from '../shell/route.svelte.ts';

export type OpenAnswer = (title: string, reading: Reading) => void;

const key = Symbol();

async function inThread(title: string, reading: Reading): Promise<void> {
  const { thread } = await import('../thread/thread.svelte.ts');
  route.go('ask');
  document.querySelector('main')?.scrollTo(0, 0);
  await thread.ask(title, reading);
}

export function openAnswersWith(open: OpenAnswer): void {
  setContext(key, open);
}

export function answerOpener(): OpenAnswer {
  return getContext<OpenAnswer | undefined>(key) ?? inThread;
}
