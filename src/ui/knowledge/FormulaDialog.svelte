<script lang="ts">
  import { untrack } from 'svelte';
  import type { Catalog } from '../../engine/catalog/catalog.ts';
  import type { WrittenFormula } from '../../engine/knowledge/knowledge.ts';
  import { tableFor } from '../../engine/knowledge/names.ts';
  import { sqlName } from '../../engine/planners/llm/sql-names.ts';
  import Field from './Field.svelte';
  import ItemDialog from './ItemDialog.svelte';
  import TableSelect from './TableSelect.svelte';
  import { commaList } from './typed-lists.ts';

  interface Props {
    catalog: Catalog;
    start: WrittenFormula;
    saved: WrittenFormula | undefined;
    onclose: () => void;
  }

  let { catalog, start, saved, onclose }: Props = $props();

  const MOST_COLUMNS = 40;
  const hints = {
    measure: 'A number for each row, which is added up, or an aggregate such as SUM(cost) / COUNT(*).',
    filter: "A condition on each row, such as status = 'active'.",
  };

  const fields = $state(
    untrack(() => ({
      ...start,
      description: start.description ?? '',
      synonyms: start.synonyms?.join(', ') ?? '',
    })),
  );
  const item = $derived({
    ...fields,
    name: fields.name.trim(),
    sql: fields.sql.trim(),
    description: fields.description.trim() || undefined,
    synonyms: commaList(fields.synonyms),
  });
  const columns = $derived(tableFor(catalog, fields.table)?.columns.map(({ name }) => sqlName(name)) ?? []);
</script>

<ItemDialog section="formulas" title="{saved ? 'Edit the' : 'Add a'} {start.kind}" {item} {saved} {onclose}>
  <div class="pair">
    <Field
      label="Name"
      required
      placeholder={start.kind === 'measure' ? 'revenue' : 'active customer'}
      bind:value={fields.name}
    />
    <TableSelect label="Table" {catalog} bind:value={fields.table} />
  </div>
  <Field label="Formula" required code rows={3} hint={hints[start.kind]} bind:value={fields.sql} />
  <p class="muted small">
    Columns: <code>
      {columns.slice(0, MOST_COLUMNS).join(', ')}{columns.length > MOST_COLUMNS ? ', …' : ''}
    </code>
  </p>
  <div class="pair">
    <Field label="Description" bind:value={fields.description} />
    <Field label="Also called" placeholder="Other words, with commas between" bind:value={fields.synonyms} />
  </div>
</ItemDialog>

<style>
  .pair {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(14rem, 100%), 1fr));
    gap: var(--space-3);
  }
</style>
