<!-- One board at work: its period and filters, its tiles as they come in, and its exports. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import Square from '@lucide/svelte/icons/square';
  import Type from '@lucide/svelte/icons/type';
  import { onDestroy, tick, untrack, type Snippet } from 'svelte';
  import { mostTiles, type Board, type Tile } from '../../report/board.ts';
  import { movedTo, type Successor } from '../../report/successors.ts';
  import Button from '../kit/Button.svelte';
  import MenuItem from '../kit/MenuItem.svelte';
  import Notice from '../kit/Notice.svelte';
  import Popover from '../kit/Popover.svelte';
  import { notices } from '../state/notices.svelte.ts';
  import { openData } from '../state/open-data.svelte.ts';
  import { BoardRun } from './board-run.svelte.ts';
  import type { BoardEdit } from './boards.svelte.ts';
  import { placing, removing } from './edits.ts';
  import Filters from './Filters.svelte';
  import PeriodPicker from './PeriodPicker.svelte';
  import Tiles from './Tiles.svelte';
  import WordingDialog from './WordingDialog.svelte';

  interface Props {
    board: Board;
    files: readonly string[];
    fixes: boolean;
    /** While files open, the workspace and the catalog change at different moments. */
    isOpening?: boolean;
    /** Whether its tiles can be changed. Its period and filters always can. */
    editable?: boolean;
    onchange: (edit: BoardEdit) => void;
    heading: Snippet;
  }

  let { board, files, fixes, isOpening = false, editable = false, onchange, heading }: Props = $props();

  const run = new BoardRun();
  const tiles = $derived(board.tiles.filter((tile) => tile.kind !== 'text'));
  const done = $derived(tiles.filter((tile) => run.of(tile)).length);
  const isStopped = $derived(!run.busy && !isOpening && done < tiles.length);
  const status = $derived.by(() => {
    if (run.busy) return `Running: ${done} of ${tiles.length} tiles`;
    return isStopped ? `Stopped at ${done} of ${tiles.length} tiles` : '';
  });
  let declined = $state.raw<readonly string[]>([]);
  const offers = $derived(run.frame?.successors.filter(({ to }) => !declined.includes(to)) ?? []);
  let removed = $state.raw<{ tile: Tile; at: number }>();
  let writing = $state(false);
  let undo = $state<HTMLElement>();

  $effect(() => {
    const [shown, conditions] = [board, { catalog: openData.catalog, fixes }];
    if (isOpening) untrack(() => run.clear());
    else untrack(() => run.follow(shown, conditions));
  });
  onDestroy(() => run.clear());

  $effect(() => {
    const certain = run.frame?.successors.find(({ isCertain }) => isCertain);
    if (certain) untrack(() => moveTo(certain));
  });

  function moveTo(successor: Successor): void {
    // The old table is then one that the board could move to.
    declined = [...declined, successor.from];
    onchange((stored) => movedTo(stored, successor));
    notices.info(`The board now reads ${successor.to} in place of ${successor.from}.`);
  }

  async function remove(tile: Tile): Promise<void> {
    removed = { tile, at: board.tiles.indexOf(tile) };
    onchange(removing(tile.id));
    await tick();
    undo?.querySelector('button')?.focus({ preventScroll: true });
  }

  function save(format: 'html' | 'xlsx'): Promise<void> {
    return notices.attempt('The board was not exported', async () => {
      const { saveBoard } = await import('./save-board.ts');
      await saveBoard(format, { board, run, files });
    });
  }
</script>

<div class="stack board" aria-busy={run.busy}>
  <div class="row top">
    <div class="row heading">{@render heading()}</div>
    <p class="muted small" role="status">{status}</p>
    <div class="row actions">
      <Button
        variant="ghost"
        icon={run.busy ? Square : RotateCw}
        collapse={!run.busy && !isStopped}
        disabled={isOpening}
        onclick={() => (run.busy ? run.cancel() : isStopped ? run.resume() : run.again())}
      >
        {run.busy ? 'Cancel' : isStopped ? 'Run the rest' : 'Run again'}
      </Button>
      {#if editable}
        <Button
          variant="ghost"
          icon={Type}
          collapse
          disabled={board.tiles.length >= mostTiles}
          onclick={() => (writing = true)}
        >
          Add text
        </Button>
      {/if}
      <Popover label="Export the board as" align="end">
        {#snippet trigger(opens)}
          <Button
            icon={Download}
            collapse
            disabled={done < tiles.length || board.tiles.length === 0}
            {...opens}
          >
            Export
          </Button>
        {/snippet}
        {#snippet children(close)}
          <MenuItem hint=".html" onclick={() => (close(), save('html'))}>A page to send or print</MenuItem>
          <MenuItem hint=".xlsx" onclick={() => (close(), save('xlsx'))}>A workbook</MenuItem>
        {/snippet}
      </Popover>
    </div>
  </div>

  {#if tiles.length > 0}
    <div class="row" role="group" aria-label="Period and filters">
      <PeriodPicker
        period={board.period}
        frame={run.frame}
        onchoose={(period) => onchange((stored) => ({ ...stored, period }))}
      />
      <Filters filters={board.filters} frame={run.frame} {onchange} />
    </div>
  {/if}

  {#if run.failure}<Notice tone="danger" title="The board could not run">{run.failure}</Notice>{/if}
  {#each run.frame?.warnings ?? [] as warning (warning)}<Notice tone="warning">{warning}</Notice>{/each}
  {#each offers as offer (`${offer.from} ${offer.to}`)}
    <Notice>
      This board reads {offer.from}, and {offer.to} looks like another edition of it.
      {#snippet actions()}
        <Button size="small" onclick={() => moveTo(offer)}>Run on {offer.to}</Button>
        <Button variant="ghost" size="small" onclick={() => (declined = [...declined, offer.to])}>
          Not now
        </Button>
      {/snippet}
    </Notice>
  {/each}

  <Tiles {board} {run} {editable} isWaiting={run.busy || isOpening} {onchange} onremove={remove} />
  {#if board.tiles.length === 0}
    <p class="muted hint">Nothing here yet. Ask a question, and press Pin under its answer.</p>
  {/if}
  {#if removed}
    {const { tile, at } = $derived(removed)}
    <p bind:this={undo} class="row small card removed" role="status">
      <span class="truncate">Removed “{tile.title || 'Text'}”</span>
      <Button size="small" onclick={() => (onchange(placing(tile, at)), (removed = undefined))}>
        Bring it back
      </Button>
      <Button variant="ghost" size="small" onclick={() => (removed = undefined)}>Dismiss</Button>
    </p>
  {/if}
</div>

{#if writing}
  <WordingDialog
    heading="Add text"
    title=""
    text=""
    onsave={({ title, text = '' }) =>
      onchange(placing({ id: crypto.randomUUID(), kind: 'text', title, text, width: 12 }, 0))}
    onclose={() => (writing = false)}
  />
{/if}

<style>
  .heading {
    --gap: var(--space-1);
    flex: 1 1 10rem;
    flex-wrap: nowrap;
  }
  .actions {
    --gap: var(--space-1);
  }
  .hint {
    padding: var(--space-6) var(--space-4);
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius-lg);
    text-align: center;
  }
  .removed {
    position: sticky;
    bottom: var(--space-3);
    z-index: 4;
    flex-wrap: nowrap;
    align-self: center;
    max-width: 100%;
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-4);
    box-shadow: var(--shadow-raised);
  }
</style>
