/** Saves answers as a page that replays them. */
import type { ComponentProps } from 'svelte';
import { savePage } from '../kit/save-page.ts';
import script from './replay-player.js?raw';
import Replay from './Replay.svelte';

export function saveReplay(props: ComponentProps<typeof Replay>): Promise<void> {
  return savePage(props.title, Replay, props, { script });
}
