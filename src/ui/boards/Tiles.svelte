<!-- The tiles of a board at work, with the ways to move, change and open them. -->
<script lang="ts">
  import GripVertical from '@lucide/svelte/icons/grip-vertical';
  import { tick, type ComponentProps } from 'svelte';
  import type { Board, Tile } from '../../report/board.ts';
  import { answerOpener } from '../analysis/open-answer.ts';
  import WhyDialog from '../analysis/WhyDialog.svelte';
  import Button from '../kit/Button.svelte';
  import type { BoardRun } from './board-run.svelte.ts';
  import type { BoardEdit } from './boards.svelte.ts';
  import { changing, placing } from './edits.ts';
  import TileCard from './TileCard.svelte';
  import TileGrid from './TileGrid.svelte';
  import TileMenu from './TileMenu.svelte';
  import WordingDialog from './WordingDialog.svelte';

  interface Props {
    board: Board;
    run: BoardRun;
    editable: boolean;
    /** Whether the tiles that have not run are about to. */
    isWaiting: boolean;
    onchange: (edit: BoardEdit) => void;
    onremove: (tile: Tile) => void;
  }

  let { board, run, editable, isWaiting, onchange, onremove }: Props = $props();

  const openAnswer = answerOpener();
  const steps: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
  /** How near the window's edge a dragged tile scrolls the page, in pixels. */
  const edge = 120;
  let drag = $state.raw<{ tile: Tile; over?: string }>();
  let renaming = $state.raw<Tile>();
  let asked = $state.raw<Omit<ComponentProps<typeof WhyDialog>, 'onclose'>>();
  let announcement = $state('');

  async function move(tile: Tile, to: number): Promise<void> {
    if (to < 0 || to >= board.tiles.length) return;
    const focused = document.activeElement;
    onchange(placing(tile, to));
    announcement = `${tile.title || 'The text'} is now tile ${to + 1} of ${board.tiles.length}`;
    // An element that moves in the page loses the focus.
    await tick();
    if (focused instanceof HTMLElement) focused.focus();
  }

  function onkeydown(event: KeyboardEvent, tile: Tile, at: number): void {
    const step = steps[event.key];
    if (!step) return;
    event.preventDefault();
    void move(tile, at + step);
  }

  function dragOver({ clientX, clientY }: PointerEvent): void {
    if (!drag) return;
    const over = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('[data-tile]')
      ?.dataset.tile;
    drag = { tile: drag.tile, over: over ?? drag.over };
    document.querySelector('main')?.scrollBy(0, clientY < edge ? -16 : clientY > innerHeight - edge ? 16 : 0);
  }

  function drop(): void {
    if (drag?.over && drag.over !== drag.tile.id)
      void move(
        drag.tile,
        board.tiles.findIndex(({ id }) => id === drag?.over),
      );
    drag = undefined;
  }
</script>

<svelte:window onpointermove={dragOver} onpointerup={drop} onpointercancel={() => (drag = undefined)} />

<TileGrid>
  {#each board.tiles as tile, at (tile.id)}
    {const drawn = $derived(tile.kind === 'text' ? undefined : run.of(tile))}
    {const doubt = $derived('doubt' in tile ? tile.doubt : undefined)}
    <TileCard
      {tile}
      {drawn}
      known={run.frame?.warnings}
      {isWaiting}
      dragged={drag?.tile.id === tile.id ? 'held' : drag?.over === tile.id ? 'over' : undefined}
      onopen={(title, reading) => openAnswer(title, { ...reading, doubt })}
      onwhy={(find) => (asked = { find, doubt })}
    >
      {#if editable}
        <Button
          variant="ghost"
          size="small"
          class="grip"
          icon={GripVertical}
          label="Move {tile.title || 'the text'}: drag, or use the arrow keys"
          onpointerdown={(event) => event.button === 0 && (drag = { tile })}
          onkeydown={(event) => onkeydown(event, tile, at)}
        />
      {/if}
      {#if editable || drawn?.query}
        <TileMenu
          {tile}
          {drawn}
          {editable}
          canMove={{ earlier: at > 0, later: at < board.tiles.length - 1 }}
          onopen={(reading) => openAnswer(tile.title, { ...reading, doubt })}
          onwhy={(find) => (asked = { find, doubt })}
          onedit={(fields) => onchange(changing(tile.id, fields))}
          onmove={(step) => move(tile, at + step)}
          onrename={() => (renaming = tile)}
          onremove={() => onremove(tile)}
        />
      {/if}
    </TileCard>
  {/each}
</TileGrid>
<p class="visually-hidden" role="status">{announcement}</p>

{#if renaming}
  {const tile = $derived(renaming)}
  <WordingDialog
    heading={tile.kind === 'text' ? 'Edit the text' : 'Rename the tile'}
    title={tile.title}
    text={tile.kind === 'text' ? tile.text : undefined}
    onsave={(wording) => onchange(changing(tile.id, wording))}
    onclose={() => (renaming = undefined)}
  />
{/if}
{#if asked}<WhyDialog {...asked} onclose={() => (asked = undefined)} />{/if}
