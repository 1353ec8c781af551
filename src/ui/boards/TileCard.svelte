<!-- One tile, on the screen and in a saved page. -->
<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';
  import type { Tile } from '../../report/board.ts';
  import type { Change } from '../../report/why/change.ts';
  import Breakdown from '../analysis/Breakdown.svelte';
  import type { OpenAnswer } from '../analysis/open-answer.ts';
  import PivotTable from '../analysis/PivotTable.svelte';
  import { isHeadline } from '../grid/format.ts';
  import { engine } from '../state/engine.ts';
  import type { Drawn } from './board-run.svelte.ts';
  import Headline from './Headline.svelte';
  import OddityList from './OddityList.svelte';
  import RowsTable from './RowsTable.svelte';
  import { remarksOn } from './tile-words.ts';
  import TileChart from './TileChart.svelte';

  interface Props {
    tile: Tile;
    drawn?: Drawn;
    /** Warnings that stand above the whole board. */
    known?: readonly string[];
    isWaiting?: boolean;
    dragged?: 'held' | 'over';
    /** Set in a saved page, which cannot measure the tile, and which shows each reading. */
    fixedWidth?: number;
    onopen?: OpenAnswer;
    onwhy?: (find: (signal: AbortSignal) => Change | Promise<Change>) => void;
    /** Its controls. */
    children?: Snippet;
  }

  let { tile, drawn, known = [], isWaiting, dragged, fixedWidth, onopen, onwhy, children }: Props = $props();

  const content = $derived(drawn?.content);
  const { warnings, notes } = $derived(remarksOn(tile, drawn, known));
</script>

<article
  class={['card stack', `width-${tile.width}`, tile.kind, dragged, { tall: tile.tall }]}
  style:--span={tile.width}
  aria-label={tile.title || 'Text'}
  data-tile={tile.id}
>
  {#if tile.title}<h2>{tile.title}</h2>{/if}
  {#if children}<div class="controls">{@render children()}</div>{/if}

  {#if tile.kind === 'text'}
    {#if tile.text}<p class="prose">{tile.text}</p>{/if}
  {:else if !content}
    <p class="pending muted small">{isWaiting ? 'Waiting' : 'Not run'}</p>
  {:else if content.kind === 'failed'}
    <p class="failed small"><strong>This tile could not run.</strong> {content.reason}</p>
  {:else if content.kind === 'why'}
    <Breakdown why={content.why} {onopen} {known} />
  {:else if content.kind === 'oddities'}
    <OddityList oddities={content.oddities} {onopen} />
  {:else if drawn?.pivot}
    <PivotTable pivot={drawn.pivot} columns={content.result.columns} {fixedWidth} />
  {:else if drawn?.chart}
    {const { result, measure } = $derived(drawn.chart)}
    <TileChart
      shown={drawn.chart}
      title={tile.title}
      tall={tile.tall}
      {fixedWidth}
      onpick={onwhy && content.result.hasChange
        ? (row) => onwhy((signal) => engine.analysis.changeIn(result.id, { row, column: measure }, signal))
        : undefined}
    />
  {:else if isHeadline(content.result)}
    <Headline
      result={content.result}
      delta={content.delta}
      onwhy={onwhy && content.result.hasChange ? (change) => onwhy(() => change) : undefined}
    />
  {:else}
    <RowsTable result={content.result} label={tile.title} />
  {/if}

  {#each warnings as warning (warning)}<p class="remark warning">
      <TriangleAlert size={13} />{warning}
    </p>{/each}
  {#each notes as note (note)}<p class="remark muted">{note}</p>{/each}
  {#if fixedWidth && drawn?.reading}<p class="remark muted reading">{drawn.reading}</p>{/if}
</article>

<style>
  article {
    --gap: var(--space-2);
    --table-height: 19.5rem;
    position: relative;
    grid-column: span var(--span);
    padding: var(--space-3) var(--space-4);
    break-inside: avoid;
  }
  .tall {
    --table-height: 40rem;
  }
  h2 {
    font-size: var(--text-md);
    line-height: 1.4;
    overflow-wrap: anywhere;
  }
  article:has(.controls) > :first-child {
    padding-right: 2.75rem;
  }
  .controls {
    position: absolute;
    inset: var(--space-2) var(--space-2) auto auto;
    display: flex;
  }
  .controls :global(.grip) {
    cursor: grab;
    touch-action: none;
  }
  article:not(:hover, :focus-within) .controls :global(.grip) {
    opacity: 0;
  }
  .held {
    opacity: 0.5;
  }
  .over {
    outline: 2px dashed var(--accent);
    outline-offset: 2px;
  }
  .text {
    border-color: transparent;
    background: none;
    box-shadow: none;
    padding-inline: var(--space-1);
  }
  .text h2 {
    font-size: var(--text-lg);
  }
  .prose {
    max-width: 52rem;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .pending,
  .failed {
    flex: 1;
    padding: var(--space-3);
    border-radius: var(--radius);
    overflow-wrap: anywhere;
  }
  .pending {
    display: grid;
    place-items: center;
    min-height: 16rem;
    background: var(--surface-sunken);
  }
  :is(.width-3, .width-4, .oddities) .pending {
    min-height: 2.5rem;
    padding: 0;
  }
  .failed {
    background: var(--danger-soft);
  }
  .failed strong {
    color: var(--danger);
    font-weight: 600;
  }
  .remark {
    display: flex;
    gap: var(--space-1);
    font-size: var(--text-xs);
    overflow-wrap: anywhere;
  }
  .remark :global(svg) {
    margin-top: 2px;
  }
  .warning {
    color: var(--warning);
  }
  .reading {
    margin-top: auto;
  }
  @container board (max-width: 40rem) {
    article {
      grid-column: span 12;
      padding-inline: var(--space-3);
    }
    .width-3 {
      grid-column: span 6;
    }
  }
  /* The menu moves a tile, and a finger on a grip could not scroll. */
  @media (pointer: coarse) {
    .controls {
      inset: 0 0 auto auto;
    }
    .controls :global(.grip) {
      display: none;
    }
    article:has(.controls) > :first-child {
      padding-right: 1.75rem;
    }
  }
</style>
