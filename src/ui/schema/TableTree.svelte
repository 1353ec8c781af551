<!-- The sidebar's list of tables, which unfold into their columns. -->
<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import KeyRound from '@lucide/svelte/icons/key-round';
  import { SvelteSet } from 'svelte/reactivity';
  import type { Catalog } from '../../engine/catalog/catalog.ts';
  import Button from '../kit/Button.svelte';
  import { href, route } from '../shell/route.svelte.ts';
  import { searchSchema } from './search.ts';
  import { typeIcons } from './type-icons.ts';

  let { catalog }: { catalog: Catalog } = $props();

  const most = { tables: 200, columns: 200 };
  const compact = new Intl.NumberFormat('en', { notation: 'compact' });
  /** Tables whose folding the person has turned from the default. */
  const toggled = new SvelteSet<string>();
  let search = $state('');
  const found = $derived(searchSchema(catalog, search));
</script>

<section class="stack tables" aria-labelledby="tables-title">
  <h2 id="tables-title" class="eyebrow">Tables</h2>
  <input
    type="search"
    aria-label="Search tables and columns"
    placeholder="Search tables and columns"
    bind:value={search}
  />
  <ul class="plain-list">
    {#each found.slice(0, most.tables) as { table, columns: matching } (table.name)}
      {const { name, rowCount } = $derived(table)}
      {const unfolded = $derived((matching.length > 0 || catalog.tables.length === 1) !== toggled.has(name))}
      {const columns = $derived(matching.length > 0 ? matching : table.columns)}
      <li>
        <div class={['table', { current: route.view === 'schema' && route.detail === name }]}>
          <Button
            variant="ghost"
            size="small"
            icon={ChevronRight}
            label="Columns of {name}"
            aria-expanded={unfolded}
            onclick={() => toggled.delete(name) || toggled.add(name)}
          />
          <a href={href('schema', name)} title={name}>
            <span class="grow truncate">{name}</span>
            <span class="muted count">{rowCount === undefined ? table.kind : compact.format(rowCount)}</span>
          </a>
        </div>
        {#if unfolded}
          <ul class="plain-list columns">
            {#each columns.slice(0, most.columns) as column (column.name)}
              {const Glyph = $derived(
                table.primaryKey.includes(column.name) ? KeyRound : typeIcons[column.type],
              )}
              <li title={column.description ?? column.name}>
                <Glyph size={13} />
                <span class="grow truncate name">{column.name}</span>
                <span class="count">{column.type}</span>
              </li>
            {/each}
            {#if columns.length > most.columns}<li>
                Search for the other {columns.length - most.columns}.
              </li>{/if}
          </ul>
        {/if}
      </li>
    {:else}
      <li class="muted">No table or column matches.</li>
    {/each}
    {#if found.length > most.tables}<li class="muted">
        Search for the other {found.length - most.tables}.
      </li>{/if}
  </ul>
</section>

<style>
  .tables {
    --gap: var(--space-2);
    font-size: var(--text-sm);
  }
  input {
    border-color: var(--border);
    background: var(--surface-sunken);
  }
  .table,
  a,
  .columns li {
    display: flex;
    align-items: center;
    min-width: 0;
    border-radius: var(--radius-sm);
  }
  .table:hover {
    background: var(--surface-hover);
  }
  .table.current {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .table :global([aria-expanded='true'] svg) {
    rotate: 90deg;
  }
  a {
    flex: 1;
    align-self: stretch;
    gap: var(--space-2);
    padding-right: var(--space-2);
    color: inherit;
    text-decoration: none;
  }
  .count {
    font-size: var(--text-xs);
    font-variant-numeric: tabular-nums;
  }
  .columns {
    margin: 0 0 var(--space-1) 0.85rem;
    border-left: 1px solid var(--border);
  }
  .columns li {
    gap: var(--space-2);
    padding: 2px var(--space-2) 2px 0.85rem;
    color: var(--text-muted);
  }
  .name {
    color: var(--text);
  }
</style>
