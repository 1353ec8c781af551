<script lang="ts">
  import { untrack } from 'svelte';
  import { localNow } from '../../engine/context.ts';
  import type { Example } from '../../engine/knowledge/knowledge.ts';
  import Field from './Field.svelte';
  import ItemDialog from './ItemDialog.svelte';

  let { start, saved, onclose }: { start: Example; saved: Example | undefined; onclose: () => void } =
    $props();

  const fields = $state(untrack(() => ({ question: start.question, sql: start.sql })));
  const item = $derived({
    ...start,
    question: fields.question.trim(),
    ...(fields.sql.trim() !== start.sql && {
      sql: fields.sql.trim(),
      query: undefined,
      plan: undefined,
      meanings: undefined,
      now: localNow(),
    }),
  });
</script>

<ItemDialog section="examples" title={saved ? 'Edit the example' : 'Add an example'} {item} {saved} {onclose}>
  <Field label="Question" required bind:value={fields.question} />
  <Field label="SQL" required code rows={8} hint="One SELECT that answers it." bind:value={fields.sql} />
</ItemDialog>
