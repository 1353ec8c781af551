<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import type { Catalog, Table } from '../../engine/catalog/catalog.ts';
  import type { Histograms } from '../../session/histogram.ts';
  import PlainRows from '../answer/PlainRows.svelte';
  import { counted } from '../grid/format.ts';
  import Button from '../kit/Button.svelte';
  import Tabs from '../kit/Tabs.svelte';
  import { href } from '../shell/route.svelte.ts';
  import { engine } from '../state/engine.ts';
  import { notices } from '../state/notices.svelte.ts';
  import ColumnCard from './ColumnCard.svelte';
  import Entities from './Entities.svelte';

  let { catalog, table, alone }: { catalog: Catalog; table: Table; alone: boolean } = $props();

  const tabs = [
    { id: 'columns', label: 'Columns' },
    { id: 'rows', label: 'Preview' },
  ] as const;
  const cardsAtOnce = 60;
  let tab = $state<'columns' | 'rows'>('columns');
  let cardCount = $state(cardsAtOnce);
  let histograms = $state.raw<Histograms>();
  const columns = $derived(table.columns.slice(0, cardCount));

  $effect(() => {
    const signal = getAbortSignal();
    const names = columns.map(({ name }) => name);
    engine.schema.histograms(table.name, names, signal).then(
      (found) => (histograms = found),
      (error: unknown) => signal.aborted || notices.error('Could not draw the histograms', error),
    );
  });
</script>

<div>
  {#if !alone}<p class="small"><a href={href('schema')}>All tables</a></p>{/if}
  <h1>{table.name}</h1>
  <p class="muted">
    {table.rowCount === undefined ? `A ${table.kind}` : counted(table.rowCount, 'row')},
    {counted(table.columns.length, 'column')}.
    {table.description}
  </p>
</div>

<Entities {table} />

<Tabs label="About the table" {tabs} bind:selected={tab}>
  {#if tab === 'columns'}
    <ul class="plain-list" aria-label="Column profiles">
      {#each columns as column (column.name)}
        <ColumnCard {catalog} {table} {column} bins={histograms?.get(column.name)} />
      {/each}
    </ul>
    {#if cardCount < table.columns.length}
      <Button onclick={() => (cardCount += cardsAtOnce)}>Show more columns</Button>
    {/if}
  {:else}
    <PlainRows
      label="Preview of {table.name}"
      caption="Up to 100 of its first rows."
      work={(signal) => engine.answers.preview(table.name, signal)}
    />
  {/if}
</Tabs>

<style>
  h1 {
    margin-top: var(--space-1);
    overflow-wrap: anywhere;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(14rem, 1fr));
    gap: var(--space-3);
  }
</style>
