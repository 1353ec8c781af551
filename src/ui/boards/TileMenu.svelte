<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import CalendarRange from '@lucide/svelte/icons/calendar-range';
  import Check from '@lucide/svelte/icons/check';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import MessageSquareText from '@lucide/svelte/icons/message-square-text';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Split from '@lucide/svelte/icons/split';
  import Trash from '@lucide/svelte/icons/trash';
  import type { ChartRequest } from '../../engine/answer.ts';
  import { capitalised } from '../../engine/text/wording.ts';
  import { tileWidths, type Tile } from '../../report/board.ts';
  import type { Change } from '../../report/why/change.ts';
  import type { Reading } from '../../session/answers.ts';
  import Button from '../kit/Button.svelte';
  import MenuItem from '../kit/MenuItem.svelte';
  import Popover from '../kit/Popover.svelte';
  import { engine } from '../state/engine.ts';
  import type { Drawn } from './board-run.svelte.ts';

  interface Props {
    tile: Tile;
    drawn?: Drawn;
    editable: boolean;
    canMove: { earlier: boolean; later: boolean };
    onopen: (reading: Reading) => void;
    onwhy: (find: (signal: AbortSignal) => Promise<Change>) => void;
    onedit: (fields: Partial<Tile>) => void;
    onmove: (step: number) => void;
    onrename: () => void;
    onremove: () => void;
  }

  let { tile, drawn, editable, canMove, onopen, onwhy, onedit, onmove, onrename, onremove }: Props = $props();

  const widths = {
    3: ['¼', 'A quarter'],
    4: ['⅓', 'A third'],
    6: ['½', 'Half'],
    8: ['⅔', 'Two thirds'],
    12: ['Full', 'Full'],
  };
  const rows = $derived(drawn?.content.kind === 'rows' ? drawn.content : undefined);
  const chart = $derived('chart' in tile ? tile.chart : undefined);
  const reading = $derived<Reading | undefined>(
    tile.kind === 'sql' ? { plan: tile.plan, chart } : drawn?.query && { query: drawn.query, chart },
  );
  const views = $derived.by((): ChartRequest['kind'][] => {
    const { kinds = [], canPivot } = rows?.result.chart ?? {};
    return kinds.length > 0 || canPivot ? [...kinds, ...(canPivot ? ['pivot' as const] : []), 'table'] : [];
  });
  const view = $derived(drawn?.pivot ? 'pivot' : (drawn?.chart?.kind ?? 'table'));
</script>

<Popover label={tile.title || 'Text'} align="end">
  {#snippet trigger(opens)}
    <Button
      variant="ghost"
      size="small"
      icon={Ellipsis}
      label="Options for {tile.title || 'the text'}"
      {...opens}
    />
  {/snippet}
  {#snippet children(close)}
    <div class="menu">
      {#if drawn?.reading}<p class="muted">{drawn.reading}</p>{/if}
      {#if reading}
        <MenuItem icon={MessageSquareText} onclick={() => (close(), onopen(reading))}>
          Open as an answer
        </MenuItem>
      {/if}
      {#if rows?.result.hasChange}
        {const { id } = $derived(rows.result)}
        <MenuItem
          icon={Split}
          onclick={() => (close(), onwhy((signal) => engine.analysis.changeIn(id, undefined, signal)))}
        >
          Why did it change?
        </MenuItem>
      {/if}
      {#if editable}
        {#if 'doubt' in tile && tile.doubt}
          <MenuItem icon={Check} onclick={() => (close(), onedit({ doubt: undefined }))}>
            The reading is right
          </MenuItem>
        {/if}
        {#if drawn?.freed}
          {const freed = $derived(drawn.freed)}
          <MenuItem icon={CalendarRange} onclick={() => (close(), onedit(freed))}>
            Follow the board’s period
          </MenuItem>
        {/if}
        <MenuItem icon={Pencil} onclick={() => (close(), onrename())}>
          {tile.kind === 'text' ? 'Edit' : 'Rename'}
        </MenuItem>
        {#if views.length > 0}
          <div class="row choices" role="group" aria-label="Show as">
            <span class="eyebrow">Show as</span>
            {#each views as kind (kind)}
              <Button
                variant="ghost"
                size="small"
                aria-pressed={kind === view}
                onclick={() => (close(), onedit({ chart: { ...chart, kind } }))}
              >
                {capitalised(kind)}
              </Button>
            {/each}
          </div>
        {/if}
        <div class="row choices" role="group" aria-label="Size">
          <span class="eyebrow">Size</span>
          {#each tileWidths as width (width)}
            <Button
              variant="ghost"
              size="small"
              label="{widths[width][1]} width"
              aria-pressed={tile.width === width}
              onclick={() => onedit({ width })}
            >
              {widths[width][0]}
            </Button>
          {/each}
          {#if tile.kind === 'answer' || tile.kind === 'sql'}
            <Button
              variant="ghost"
              size="small"
              aria-pressed={tile.tall ?? false}
              onclick={() => (close(), onedit({ tall: !tile.tall }))}
            >
              Tall
            </Button>
          {/if}
        </div>
        {#if canMove.earlier}<MenuItem icon={ArrowLeft} onclick={() => (close(), onmove(-1))}>
            Move earlier
          </MenuItem>{/if}
        {#if canMove.later}<MenuItem icon={ArrowRight} onclick={() => (close(), onmove(1))}>
            Move later
          </MenuItem>{/if}
        <MenuItem icon={Trash} onclick={() => (close(), onremove())}>Remove</MenuItem>
      {/if}
    </div>
  {/snippet}
</Popover>

<style>
  .menu {
    width: min(19rem, 100vw - 2rem);
  }
  p {
    margin-bottom: var(--space-1);
    padding: var(--space-2);
    border-bottom: 1px solid var(--border);
    overflow-wrap: anywhere;
  }
  .choices {
    --gap: 0 2px;
    padding: var(--space-1) 0;
  }
  .eyebrow {
    width: 100%;
    padding-left: var(--space-2);
  }
</style>
