<!-- The form for one question. It is saved only if its gold SQL runs. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { dialectLabel } from '../../engine/sql/compile.ts';
  import type { Incoming, Split } from '../../lab/benchmark/question.ts';
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Notice from '../kit/Notice.svelte';
  import Field from '../knowledge/Field.svelte';
  import { engine } from '../state/engine.ts';
  import { messageOf, notices } from '../state/notices.svelte.ts';
  import { openData } from '../state/open-data.svelte.ts';
  import { addedText } from './benchmark.ts';
  import { lab } from './lab.svelte.ts';

  interface Props {
    title: string;
    /** One with an `id` is replaced. One with a `split` keeps it. */
    start?: Incoming;
    hint?: string;
    onsaved?: () => void;
    onclose: () => void;
  }

  let { title, start = { question: '', sql: '' }, hint, onsaved, onclose }: Props = $props();
  const uid = $props.id();

  const fields = $state(
    untrack(() => ({
      question: start.question,
      before: start.before?.join('\n') ?? '',
      sql: start.sql ?? '',
      unanswerable: start.sql === null,
      note: start.note ?? '',
      split: start.split as Split | undefined,
    })),
  );
  let open = $state(true);
  let saving = $state(false);
  let failure = $state<string>();

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const sql = fields.unanswerable ? null : fields.sql.trim();
    const before = fields.before.split('\n').flatMap((line) => line.trim() || []);
    const question: Incoming = {
      ...start,
      question: fields.question.trim(),
      before: before.length > 0 ? before : undefined,
      sql,
      alternatives: sql === start.sql ? start.alternatives : undefined,
      note: fields.note.trim() || undefined,
      split: fields.split,
    };
    saving = true;
    try {
      const added = await engine.benchmark.add([question], start.id);
      notices.info(start.id ? 'The question is saved.' : addedText(added));
      open = false;
      onsaved?.();
      await lab.refresh();
    } catch (error) {
      failure = messageOf(error);
    }
    saving = false;
  }
</script>

<Dialog bind:open {title} wide {onclose}>
  <form id={uid} class="stack" onsubmit={save}>
    {#if hint}<p class="muted">{hint}</p>{/if}
    <Field label="Question" required bind:value={fields.question} />
    <Field
      label="Asked before it"
      rows={2}
      hint="Optional, for a follow-up: the earlier questions, one on each line. Only the last answer is scored."
      bind:value={fields.before}
    />
    <label class="row small">
      <input type="checkbox" bind:checked={fields.unanswerable} />
      <span class="grow">The data cannot answer this, so only a refusal is right</span>
    </label>
    {#if !fields.unanswerable}
      <Field
        label="Gold SQL"
        required
        code
        rows={7}
        hint="One SELECT that gives the right rows, in {dialectLabel(
          start.dialect ?? openData.dialect ?? 'sqlite',
        )}’s dialect."
        bind:value={fields.sql}
      />
    {/if}
    <Field
      label="Note"
      hint="Optional. The coach reads notes such as “churned means no order in 90 days”; the planners never do."
      bind:value={fields.note}
    />
    {#if start.id && start.split === 'test'}
      <Notice>Saving opens the seal, and every release will say so.</Notice>
    {/if}
    {#if !start.split}
      <label class="field">
        Split
        <select bind:value={fields.split}>
          <option value={undefined}>Let the Lab deal it</option>
          <option value="dev">Dev</option>
          <option value="test">Test, where it is sealed</option>
        </select>
      </label>
    {/if}
    {#if failure}<Notice tone="danger">{failure}</Notice>{/if}
  </form>
  {#snippet footer()}
    <Button onclick={() => (open = false)}>Cancel</Button>
    <Button variant="primary" type="submit" form={uid} disabled={saving}>Save</Button>
  {/snippet}
</Dialog>
