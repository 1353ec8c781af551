<!-- A board's filters. They are made and changed in the menus of a reading. -->
<script lang="ts">
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import X from '@lucide/svelte/icons/x';
  import type { Query } from '../../engine/query/query.ts';
  import { same } from '../../engine/sql/plan/walk.ts';
  import type { Filter } from '../../report/board.ts';
  import type { Frame } from '../../report/frame.ts';
  import ControlMenu from '../answer/ControlMenu.svelte';
  import Button from '../kit/Button.svelte';
  import MenuItem from '../kit/MenuItem.svelte';
  import Popover from '../kit/Popover.svelte';
  import type { BoardEdit } from './boards.svelte.ts';

  interface Props {
    filters: readonly Filter[];
    frame?: Frame;
    onchange: (edit: BoardEdit) => void;
  }

  let { filters, frame, onchange }: Props = $props();

  const tables = $derived(frame?.tables ?? []);
  let picked = $state<string>();
  const table = $derived(tables.length === 1 ? tables[0] : picked);
  let adder: HTMLElement;

  /** Puts the condition of `query`, if it has one, in the place of `old`. */
  function put(old: Filter | undefined, query?: Query): void {
    const [stage] = query?.kind === 'pipeline' ? query.stages : [];
    const made =
      query?.kind === 'pipeline' && stage?.kind === 'keep' ? [{ table: query.table, test: stage.test }] : [];
    onchange((board) => {
      const at = board.filters.findIndex((filter) => same(filter, old));
      return {
        ...board,
        filters: at < 0 ? [...board.filters, ...made] : board.filters.toSpliced(at, 1, ...made),
      };
    });
    if (made.length === 0) adder.querySelector('button')?.focus();
  }
</script>

{#each filters as filter, at (at)}
  {const view = $derived(frame?.filters[frame.scope.filters.findIndex((other) => same(other, filter))])}
  <div class="chip">
    <Popover label="Change the filter">
      {#snippet trigger(opens)}
        <button type="button" class="truncate" aria-disabled={!view?.origin} {...opens}>
          {view?.words ?? 'Filter'}
        </button>
      {/snippet}
      {#snippet children(close)}
        {#if view?.origin}
          <ControlMenu origin={view.origin} onedit={(query) => (close(), put(filter, query))} />
        {:else}
          <p class="muted">Its column is not in this data.</p>
        {/if}
      {/snippet}
    </Popover>
    <button
      type="button"
      class="remove"
      aria-label="Remove the filter {view?.words}"
      onclick={() => put(filter)}
    >
      <X size={14} />
    </button>
  </div>
{/each}

<div bind:this={adder}>
  <Popover label="Add a filter">
    {#snippet trigger(opens)}
      <Button variant="ghost" icon={ListFilter} onclick={() => (picked = undefined)} {...opens}>
        Add a filter
      </Button>
    {/snippet}
    {#snippet children(close)}
      {#if table}
        <ControlMenu origin={{ filterOn: table }} onedit={(query) => (close(), put(undefined, query))} />
      {:else}
        {#each tables as name (name)}
          <MenuItem opensMenu onclick={() => (picked = name)}>{name}</MenuItem>
        {:else}
          <p class="muted">No tile can take a filter.</p>
        {/each}
      {/if}
    {/snippet}
  </Popover>
</div>

<style>
  .chip {
    display: flex;
    max-width: min(100%, 28rem);
    border-radius: var(--radius);
    background: var(--accent-soft);
    color: var(--accent);
    font-size: var(--text-sm);
    font-weight: 500;
  }
  button {
    min-height: max(2rem, var(--touch));
    padding-inline: var(--space-3) var(--space-1);
    border-radius: inherit;
  }
  button:hover {
    box-shadow: inset 0 0 0 1px var(--accent);
  }
  .remove {
    display: grid;
    flex: none;
    place-items: center;
    width: max(1.75rem, var(--touch));
    padding: 0;
  }
  p {
    padding: var(--space-2);
  }
</style>
