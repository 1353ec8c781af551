import { workspaces } from '../files/workspaces.svelte.ts';

/** The text of the change being written. Other views may fill it in, and reach nothing else of changes. */
export const request = $state({ text: '' });

workspaces.whenForgotten(() => (request.text = ''));
