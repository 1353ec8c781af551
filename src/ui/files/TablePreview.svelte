<!-- The first rows of a table as they were read, with a choice of type for each column. -->
<script lang="ts">
  import type { TableReport } from '../../databases/engine.ts';
  import type { TableSettings } from '../../databases/settings.ts';
  import Choice from './Choice.svelte';
  import choices from './setting-choices.json';

  type Types = NonNullable<TableSettings['columnTypes']>;

  let {
    table,
    types = {},
    onchange,
  }: { table: TableReport; types?: Types; onchange: (types: Types) => void } = $props();
  const mostColumns = 100;
  const columns = $derived(table.columns.slice(0, mostColumns));

  function choose(column: string, type: Types[string] | undefined): void {
    const others = Object.entries(types).filter(([name]) => name !== column);
    onchange(Object.fromEntries(type ? [...others, [column, type]] : others));
  }
</script>

<div class="scroller">
  <table class="data-table" aria-label="Preview of {table.name}">
    <thead>
      <tr>
        {#each columns as { name, type } (name)}
          <th scope="col">
            <p class="truncate" title={name}>{name}</p>
            <Choice
              label="Type of {name}"
              hideLabel
              choices={choices.columnTypes}
              chosen={Object.hasOwn(types, name) ? types[name] : undefined}
              found={type === 'integer' || type === 'real' ? 'number' : type}
              onchoose={(chosen) => choose(name, chosen)}
            />
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each table.firstRows ?? [] as row, index (index)}
        <tr>
          {#each columns as { name, type }, place (name)}
            <td
              class={[
                'truncate',
                { muted: row[place] === null, number: type === 'integer' || type === 'real' },
              ]}
            >
              {row[place] ?? 'NULL'}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>
{#if table.columns.length > mostColumns}
  <p class="small muted">The first {mostColumns} of {table.columns.length} columns.</p>
{/if}

<style>
  .scroller {
    flex: none;
    overflow-x: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }

  th,
  td {
    min-width: 9.5rem;
    max-width: 16rem;
  }

  th p {
    margin-bottom: var(--space-1);
  }

  td.number {
    text-align: end;
    font-variant-numeric: tabular-nums;
  }
</style>
