<!-- One column's profile: how its values spread, and how many are missing. -->
<script lang="ts">
  import type { Catalog, Column, Table } from '../../engine/catalog/catalog.ts';
  import type { Cell } from '../../engine/ports.ts';
  import type { Bin } from '../../session/histogram.ts';
  import { rounded } from '../grid/format.ts';
  import Badge from '../kit/Badge.svelte';
  import RoleFields from './RoleFields.svelte';
  import { typeIcons } from './type-icons.ts';

  interface Props {
    catalog: Catalog;
    table: Table;
    column: Column;
    bins?: readonly Bin[];
  }

  let { catalog, table, column, bins }: Props = $props();

  const { profile } = $derived(column);
  const Glyph = $derived(typeIcons[column.type]);
  const tallest = $derived(Math.max(1, ...(bins ?? []).map(({ count }) => count)));
  const frequent = $derived(profile?.frequent.slice(0, 3) ?? []);

  function shown(value: Cell): string {
    if (value === '') return 'empty text';
    // Four digits may be a year.
    if (typeof value === 'number')
      return Math.abs(value) < 10_000 ? rounded(value) : Math.round(value).toLocaleString('en');
    return String(value).slice(0, column.type === 'timestamp' ? 'YYYY-MM-DD'.length : 80);
  }

  /** Never rounds a few NULLs to none, or most to all. */
  function nulls(share: number): string {
    if (share === 0 || share === 1) return share === 0 ? 'no NULL' : 'all NULL';
    return share < 0.01 ? '<1% NULL' : `${Math.min(99, Math.round(share * 100))}% NULL`;
  }
</script>

<li class="card stack">
  <div class="head">
    <Glyph size={14} />
    <h3 class="grow truncate" title={column.name}>{column.name}</h3>
    {#if table.primaryKey.includes(column.name)}<Badge tone="info">key</Badge>{/if}
    <span title={column.declaredType}>{column.type}</span>
  </div>
  {#if column.description}<p class="muted">{column.description}</p>{/if}
  {#if profile}
    <div class="spread">
      {#if bins}
        <div class="bars" role="img" aria-label="Histogram of {column.name}">
          {#each bins as { from, count }, index (index)}
            <span
              style:height="max({(count / tallest) * 100}%, {count > 0 ? 2 : 0}px)"
              title="From {shown(from)}: {count}"
            ></span>
          {/each}
        </div>
        <p class="ends muted"><span>{shown(profile.min)}</span><span>{shown(profile.max)}</span></p>
      {:else if frequent.length > 0}
        {#each frequent as { value, count }, index (index)}
          <p class="ends frequent" style:--share="{(count / (frequent[0]?.count ?? 1)) * 100}%">
            <span class="truncate">{shown(value)}</span><span class="muted">
              {count.toLocaleString('en')}
            </span>
          </p>
        {/each}
      {:else if profile.min !== null}
        <p class="truncate"><span class="muted">from</span> {shown(profile.min)}</p>
        <p class="truncate"><span class="muted">to</span> {shown(profile.max)}</p>
      {/if}
    </div>
    <p class="ends muted">
      <span>{profile.distinct.toLocaleString('en')} distinct</span>
      <span>{nulls(profile.nullShare)}</span>
    </p>
    {#if profile.sampled}<p class="muted">All estimated from a sample.</p>{/if}
  {:else}
    <p class="muted">Not profiled.</p>
  {/if}
  <RoleFields {catalog} {table} {column} />
</li>

<style>
  li {
    --gap: var(--space-2);
    padding: var(--space-3);
    font-size: var(--text-xs);
    font-variant-numeric: tabular-nums;
  }
  .head,
  .ends {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
  }
  .head {
    min-height: 1.4rem;
    color: var(--text-muted);
  }
  h3 {
    color: var(--text);
  }
  .spread {
    flex: 1;
    min-height: 4rem;
  }
  .bars {
    display: flex;
    align-items: end;
    gap: 2px;
    height: 2.75rem;
    margin-bottom: 2px;
    border-bottom: 1px solid var(--border-strong);
  }
  .bars span {
    flex: 1;
    border-radius: 2px 2px 0 0;
    background: var(--accent-solid);
    opacity: 0.8;
  }
  .frequent {
    margin-bottom: 2px;
    padding: 1px var(--space-1);
    border-radius: 3px;
    background: linear-gradient(to right, var(--accent-soft) var(--share), transparent 0);
  }
</style>
