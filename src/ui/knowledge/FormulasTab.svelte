<script lang="ts">
  import type { Catalog } from '../../engine/catalog/catalog.ts';
  import type { WrittenFormula } from '../../engine/knowledge/knowledge.ts';
  import SqlText from '../console/SqlText.svelte';
  import Badge from '../kit/Badge.svelte';
  import { openData } from '../state/open-data.svelte.ts';
  import FormulaDialog from './FormulaDialog.svelte';
  import ItemList from './ItemList.svelte';

  let { catalog }: { catalog: Catalog } = $props();

  const assumed = $derived(
    catalog.definitions.filter((each) => each.kind === 'measure' && each.origin === 'derived'),
  );

  const imported = $derived(
    catalog.definitions.flatMap((each) => (each.kind !== 'term' && each.origin === 'source' ? each : [])),
  );

  function blank(kind: WrittenFormula['kind']): WrittenFormula {
    return {
      kind,
      name: '',
      table: catalog.tables[0]?.name ?? '',
      sql: '',
      dialect: openData.dialect ?? 'sqlite',
    };
  }
</script>

<ItemList
  section="formulas"
  intro="Name a number, such as revenue, or a condition, such as active customer. Questions can then use the name."
  blanks={{ 'Add a measure': blank('measure'), 'Add a filter': blank('filter') }}
  titleOf={({ name }) => name}
>
  {#snippet tags({ kind, table })}<Badge>{kind} on {table}</Badge>{/snippet}
  {#snippet body({ sql, description })}
    <SqlText {sql} />
    {#if description}<p>{description}</p>{/if}
  {/snippet}
  {#snippet form(start, saved, onclose)}<FormulaDialog {catalog} {start} {saved} {onclose} />{/snippet}
</ItemList>

{#if imported.length > 0}
  <h2 class="eyebrow">From schema sources</h2>
  <p class="muted small">These come and go with their file. One that you define under the same name wins.</p>
  <ul class="plain-list stack" aria-label="From schema sources">
    {#each imported as { kind, name, table, description }, at (at)}
      <li class="row">
        <strong>{name}</strong><Badge>{kind} on {table}</Badge><span class="muted small">{description}</span>
      </li>
    {/each}
  </ul>
{/if}

{#each assumed as measure, at (at)}
  <p class="muted small">
    Until you define it yourself, <strong>{measure.name}</strong>{'table' in measure
      ? ` on ${measure.table}`
      : ''} is taken to be {measure.description}.
  </p>
{/each}
