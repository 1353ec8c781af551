<!-- The questions of one split, to edit and delete. -->
<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash';
  import { inFull, type Incoming, type Question, type Split } from '../../lab/benchmark/question.ts';
  import Badge from '../kit/Badge.svelte';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { engine } from '../state/engine.ts';
  import { lab } from './lab.svelte.ts';
  import QuestionDialog from './QuestionDialog.svelte';
  import Rows from './Rows.svelte';
  import { splitNames } from './runs.ts';

  let { split, questions, search }: { split: Split; questions: readonly Question[]; search: string } =
    $props();

  let editing = $state.raw<Incoming>();
  let deleted = $state.raw<Question>();

  const found = $derived(
    questions.filter((question) =>
      `${inFull(question)} ${question.sql}`.toLowerCase().includes(search.toLowerCase()),
    ),
  );

  function remove(question: Question): Promise<void> {
    return lab.change('The question was not deleted', async () => {
      await engine.benchmark.remove(question.id);
      deleted = question;
    });
  }

  function restore(question: Question): Promise<void> {
    return lab.change('The question was not put back', async () => {
      await engine.benchmark.add([{ ...question, split }]);
      deleted = undefined;
    });
  }
</script>

{#if deleted}
  {const question = $derived(deleted)}
  <Notice>
    “{question.question}” was deleted.
    {#snippet actions()}<Button size="small" onclick={() => restore(question)}>Undo</Button>{/snippet}
  </Notice>
{/if}

<Rows label="{splitNames[split]} questions" items={found}>
  {#snippet row(question)}
    <div class="question">
      <div class="grow">
        <p class="row">
          {inFull(question)}
          {#each [question.database ?? [], question.tags ?? []].flat() as tag, at (at)}<Badge>
              {tag}
            </Badge>{/each}
        </p>
        {#if question.sql === null}
          <p class="muted small">Unanswerable: only a refusal is right.</p>
        {:else}
          <p class="muted truncate"><code title={question.sql}>{question.sql}</code></p>
        {/if}
      </div>
      <Button
        variant="ghost"
        size="small"
        icon={Pencil}
        label="Edit “{inFull(question)}”"
        onclick={() => (editing = { ...question, split })}
      />
      <Button
        variant="ghost"
        size="small"
        icon={Trash}
        label="Delete “{inFull(question)}”"
        onclick={() => remove(question)}
      />
    </div>
  {/snippet}
</Rows>
{#if found.length === 0 && search !== ''}<p class="muted">No {split} question has these words.</p>{/if}

{#if editing}<QuestionDialog
    title="Edit the question"
    start={editing}
    onclose={() => (editing = undefined)}
  />{/if}

<style>
  .question {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }
  code {
    font-size: var(--text-xs);
  }
</style>
