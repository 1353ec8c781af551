<script lang="ts">
  import { untrack } from 'svelte';
  import { parameterTypes, type Parameter, type TrustedQuery } from '../../engine/knowledge/knowledge.ts';
  import { parametersIn } from '../../engine/knowledge/placeholders.ts';
  import Field from './Field.svelte';
  import ItemDialog from './ItemDialog.svelte';
  import { lineList } from './typed-lists.ts';

  let {
    start,
    saved,
    onclose,
  }: { start: TrustedQuery; saved: TrustedQuery | undefined; onclose: () => void } = $props();

  const fields = $state(
    untrack(() => ({
      name: start.name,
      sql: start.sql,
      description: start.description ?? '',
      questions: start.questions?.join('\n') ?? '',
    })),
  );
  let chosen = $state.raw(untrack(() => start.parameters));
  const item = $derived({
    name: fields.name.trim(),
    description: fields.description.trim() || undefined,
    questions: lineList(fields.questions),
    parameters: parametersIn(fields.sql, chosen),
    sql: fields.sql.trim(),
    dialect: start.dialect,
  });

  function choose(name: string, type: Parameter['type']): void {
    chosen = [{ name, type }, ...chosen];
  }
</script>

<ItemDialog
  section="trusted"
  title={saved ? 'Edit the trusted query' : 'Add a trusted query'}
  {item}
  {saved}
  {onclose}
>
  <Field label="Name" required placeholder="net sales" bind:value={fields.name} />
  <Field
    label="SQL"
    required
    code
    rows={6}
    hint="Write a parameter as :country. For a period, write day >= :period_start AND day < :period_end."
    bind:value={fields.sql}
  />
  {#if item.parameters.length > 0}
    <div class="row">
      {#each item.parameters as { name, type } (name)}
        <label class="row small">
          <code>:{name}</code>
          <select aria-label="Type of {name}" bind:value={() => type, (next) => choose(name, next)}>
            {#each parameterTypes as each (each)}<option value={each}>{each}</option>{/each}
          </select>
        </label>
      {/each}
    </div>
  {/if}
  <Field
    label="Ways to ask"
    rows={2}
    placeholder={'how much did we sell to {country} in {period}'}
    hint="One on each line. Its name with one text and one time also works: net sales for Germany in 2024."
    bind:value={fields.questions}
  />
  <Field label="Description" bind:value={fields.description} />
</ItemDialog>
