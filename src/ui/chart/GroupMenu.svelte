<!-- The menu of one mark of a chart. A click on the mark opens it, and its button first asks which mark. -->
<script lang="ts">
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import type { Query } from '../../engine/query/query.ts';
  import type { ResultView } from '../../session/results/reply.ts';
  import ControlMenu from '../answer/ControlMenu.svelte';
  import Button from '../kit/Button.svelte';
  import MenuItem from '../kit/MenuItem.svelte';
  import Popover from '../kit/Popover.svelte';
  import { labelOf, type Row } from './drawing.ts';

  interface Props {
    result: ResultView;
    measure: number;
    rows: readonly Row[];
    onedit: (query: Query) => void;
    ondrill?: (row: Row, column: number) => void;
    onwhy?: (row: Row, column: number) => void;
  }

  let { result, measure, rows, onedit, ondrill, onwhy }: Props = $props();

  const mostListed = 200;
  let popover: Popover;
  let picked = $state.raw<Row>();

  export function pick(row: Row, click: MouseEvent): void {
    picked = row;
    popover.showAt(click);
  }
</script>

<Popover bind:this={popover} label="Look closer">
  {#snippet trigger(opens)}
    <Button
      variant="ghost"
      size="small"
      icon={ZoomIn}
      collapse
      onclick={() => (picked = undefined)}
      {...opens}
    >
      Look closer
    </Button>
  {/snippet}
  {#snippet children(close)}
    {#if picked}
      {const row = $derived(picked)}
      {#key row}
        <ControlMenu
          origin={{ resultId: result.id, row, label: labelOf(row, result) }}
          onedit={(query) => (close(), onedit(query))}
        >
          {#if onwhy}<MenuItem onclick={() => (close(), onwhy(row, measure))}>
              Why did it change?
            </MenuItem>{/if}
          {#if ondrill && result.drillable.includes(measure)}
            <MenuItem onclick={() => (close(), ondrill(row, measure))}>Rows behind it</MenuItem>
          {/if}
        </ControlMenu>
      {/key}
    {:else}
      {#each rows.slice(-mostListed) as row, index (index)}
        <MenuItem opensMenu onclick={() => (picked = row)}>{labelOf(row, result)}</MenuItem>
      {/each}
    {/if}
  {/snippet}
</Popover>
