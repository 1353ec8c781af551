<!-- The things that repeat in a table, with the columns that describe each. -->
<script lang="ts">
  import type { Table } from '../../engine/catalog/catalog.ts';
  import { entitiesOf } from '../../engine/catalog/entities.ts';
  import { list } from '../../engine/text/wording.ts';

  let { table }: { table: Table } = $props();

  const entities = $derived(entitiesOf(table).filter(({ columns }) => columns.length > 0));
</script>

{#if entities.length > 0}
  <section class="card stack small" aria-label="Entities">
    <h2 class="eyebrow">Entities</h2>
    {#each entities as { key, columns } (key.name)}
      <p>Each <strong>{key.name}</strong> has one {list(columns.map(({ name }) => name))}.</p>
    {/each}
    <p class="muted">An amount that belongs to an entity is added once, however many rows repeat it.</p>
  </section>
{/if}

<style>
  section {
    --gap: var(--space-1);
    overflow-wrap: anywhere;
  }
</style>
