<!-- What a column is for, and which entity it describes. A choice is kept in the knowledge. -->
<script lang="ts">
  import type { Catalog, Column, Role, Table } from '../../engine/catalog/catalog.ts';
  import { entitiesOf } from '../../engine/catalog/entities.ts';
  import { possibleRoles, roleOf } from '../../engine/catalog/roles.ts';
  import { tableFor } from '../../engine/knowledge/names.ts';
  import Button from '../kit/Button.svelte';
  import { project } from '../knowledge/project.svelte.ts';

  let { catalog, table, column }: { catalog: Catalog; table: Table; column: Column } = $props();

  const labels: Record<Role, string> = {
    identifier: 'Identifier',
    category: 'Category',
    flag: 'Yes or no',
    date: 'Date',
    amount: 'Amount: adds up',
    level: 'Level: is averaged',
    total: 'Total of other columns',
    text: 'Text',
  };

  const role = $derived(roleOf(table, column, catalog));
  const keys = $derived(entitiesOf(table).flatMap(({ key }) => (key === column ? [] : key.name)));
  const target = $derived({ table: table.name, column: column.name });
  const saved = $derived(
    project.knowledge.notes.filter(
      (note) =>
        tableFor(catalog, note.table)?.name === table.name &&
        note.column?.toLowerCase() === column.name.toLowerCase(),
    ),
  );

  function set(said: { role: Role } | { per: string | null }): void {
    void project.change({ add: { notes: [{ ...target, ...said }] } });
  }

  function reset(): void {
    const notes = saved.map(({ role: _role, per: _per, ...rest }) => rest);
    void project.change({ remove: { notes: saved }, add: { notes } });
  }
</script>

<div class="fields">
  <span aria-hidden="true">Role</span>
  <select aria-label="Role of {column.name}" bind:value={() => role, (next) => set({ role: next })}>
    {#each new Set([...possibleRoles(column), role]) as each (each)}
      <option value={each}>{labels[each]}</option>
    {/each}
  </select>
  {#if keys.length > 0}
    <span aria-hidden="true">One for</span>
    <select
      aria-label="One {column.name} for"
      bind:value={() => column.per ?? '', (next) => set({ per: next || null })}
    >
      <option value="">each row</option>
      {#each keys as key (key)}<option value={key}>each {key}</option>{/each}
    </select>
  {/if}
</div>
{#if saved.some((note) => note.role || note.per !== undefined)}
  <p class="row muted">
    <span class="grow">Set by you.</span>
    <Button size="small" variant="ghost" aria-label="Reset {column.name}" onclick={reset}>Reset</Button>
  </p>
{/if}

<style>
  .fields {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: var(--space-1) var(--space-2);
    padding-top: var(--space-2);
    border-top: 1px solid var(--border);
  }
  .fields span {
    color: var(--text-muted);
  }
  select {
    min-height: 1.75rem;
    padding-block: 0;
    font-size: inherit;
  }
</style>
