<script lang="ts">
  import { counted } from '../grid/format.ts';
  import { href, route } from '../shell/route.svelte.ts';
  import { openData } from '../state/open-data.svelte.ts';
  import JoinDiagram from './JoinDiagram.svelte';
  import TableDetail from './TableDetail.svelte';

  const tables = $derived(openData.catalog?.tables ?? []);
  const views = $derived(tables.filter(({ kind }) => kind === 'view').length);
  const table = $derived(tables.length === 1 ? tables[0] : tables.find(({ name }) => name === route.detail));
  const joins = $derived(
    (openData.catalog?.joins ?? []).filter(
      ({ from, to }) => !table || [from.table, to.table].includes(table.name),
    ),
  );
</script>

<div class="view">
  {#if openData.catalog && table}
    {#key table.name}<TableDetail catalog={openData.catalog} {table} alone={tables.length === 1} />{/key}
    {#if joins.length > 0}<JoinDiagram {joins} />{/if}
  {:else}
    <div>
      <h1>Schema</h1>
      <p class="muted">
        {counted(tables.length - views, 'table')}{views > 0 ? `, ${counted(views, 'view')}` : ''} and {counted(
          joins.length,
          'join',
        )}.
      </p>
    </div>
    {#if joins.length > 0}<JoinDiagram {joins} />{/if}
    <ul class="plain-list" aria-label="All tables">
      {#each tables as { name, kind, rowCount, columns } (name)}
        <li>
          <a class="card" href={href('schema', name)}>
            <strong class="truncate">{name}</strong>
            <span class="muted small">
              {rowCount === undefined ? `A ${kind}` : counted(rowCount, 'row')}, {counted(
                columns.length,
                'column',
              )}
            </span>
          </a>
        </li>
      {/each}
    </ul>
  {/if}
</div>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(14rem, 1fr));
    gap: var(--space-3);
  }
  a {
    display: grid;
    padding: var(--space-3) var(--space-4);
    color: inherit;
    text-decoration: none;
  }
  a:hover {
    border-color: var(--accent);
  }
  strong {
    font-weight: 600;
  }
</style>
