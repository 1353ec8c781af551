/** The sample database that the first screen offers. */
import { workspaces } from '../files/workspaces.svelte.ts';
import { notices } from '../state/notices.svelte.ts';
import { openData } from '../state/open-data.svelte.ts';
import { route } from './route.svelte.ts';

export const sampleName = 'chinook.sqlite';

export const sampleQuestions = [
  'Which 5 artists have the most albums?',
  'Total sales by year',
  'How many customers are in Canada?',
  'Average invoice total by billing country',
];

export async function fetchSample(name: string): Promise<File> {
  const response = await fetch(`./samples/${name}`);
  if (!response.ok) throw new Error(`The site answered ${response.status} for ${name}.`);
  return new File([await response.blob()], name);
}

export function openSample(question?: string): Promise<void> {
  return notices.attempt('Could not open the sample', async () => {
    await workspaces.add([await fetchSample(sampleName)]);
    if (!question || !(await openData.isOpen())) return;
    route.go('ask');
    const { thread } = await import('../thread/thread.svelte.ts');
    void thread.ask(question);
  });
}
