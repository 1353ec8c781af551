<script lang="ts">
  import type { Catalog } from '../../engine/catalog/catalog.ts';

  let { label, catalog, value = $bindable() }: { label: string; catalog: Catalog; value: string } = $props();
  const id = $props.id();
  // An item may name a table that the open data lacks.
  const names = $derived([...new Set([...catalog.tables.map(({ name }) => name), value])]);
</script>

<div class="field">
  <label for={id}>{label}</label>
  <select {id} bind:value>
    {#each names as name (name)}<option value={name}>{name}</option>{/each}
  </select>
</div>
