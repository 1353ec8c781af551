<script lang="ts">
  import { untrack } from 'svelte';
  import type { Term } from '../../engine/knowledge/knowledge.ts';
  import Field from './Field.svelte';
  import ItemDialog from './ItemDialog.svelte';
  import { commaList } from './typed-lists.ts';

  let { start, saved, onclose }: { start: Term; saved: Term | undefined; onclose: () => void } = $props();

  const fields = $state(untrack(() => ({ ...start, synonyms: start.synonyms?.join(', ') ?? '' })));
  const item = $derived({
    // A meaning that is rewritten in words is no longer the column or value that was chosen.
    ...(fields.description.trim() === start.description && start),
    name: fields.name.trim(),
    description: fields.description.trim(),
    synonyms: commaList(fields.synonyms),
  });
</script>

<ItemDialog section="terms" title={saved ? 'Edit the term' : 'Add a term'} {item} {saved} {onclose}>
  <Field label="Name" required placeholder="regular" bind:value={fields.name} />
  <Field
    label="Meaning"
    required
    rows={3}
    placeholder="A customer with more than 10 orders."
    bind:value={fields.description}
  />
  <Field label="Also called" placeholder="Other words, with commas between" bind:value={fields.synonyms} />
</ItemDialog>
