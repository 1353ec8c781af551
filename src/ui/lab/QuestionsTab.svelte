<!-- The dev questions. Of the test split, only its size reaches the page. -->
<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import Lock from '@lucide/svelte/icons/lock';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Plus from '@lucide/svelte/icons/plus';
  import Settings2 from '@lucide/svelte/icons/settings-2';
  import Trash from '@lucide/svelte/icons/trash';
  import type { Incoming, Question } from '../../lab/benchmark/question.ts';
  import type { Overview } from '../../session/lab-benchmark.ts';
  import { counted } from '../grid/format.ts';
  import Badge from '../kit/Badge.svelte';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { engine } from '../state/engine.ts';
  import { checkGold } from './benchmark.ts';
  import DeleteButton from './DeleteButton.svelte';
  import Empty from './Empty.svelte';
  import ImportQuestions from './ImportQuestions.svelte';
  import { lab } from './lab.svelte.ts';
  import QuestionDialog from './QuestionDialog.svelte';
  import Rows from './Rows.svelte';
  import SettingsDialog from './SettingsDialog.svelte';

  let { overview }: { overview: Overview } = $props();

  let search = $state('');
  let editing = $state.raw<Incoming>();
  let deleted = $state.raw<Question>();
  let configuring = $state(false);

  const found = $derived(
    overview.dev.filter(({ question, sql }) =>
      `${question} ${sql}`.toLowerCase().includes(search.toLowerCase()),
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
      await engine.benchmark.add([{ ...question, split: 'dev' }]);
      deleted = undefined;
    });
  }
</script>

<div class="row">
  <Button icon={Plus} onclick={() => (editing = { question: '', sql: '' })}>Add a question</Button>
  <ImportQuestions />
  <span class="grow"></span>
  <Button variant="ghost" icon={Settings2} collapse onclick={() => (configuring = true)}>
    Benchmark settings
  </Button>
  {#if overview.dev.length + overview.testCount > 0}
    <Button variant="ghost" icon={ListChecks} collapse disabled={!!lab.job} onclick={checkGold}>
      Check the gold
    </Button>
    <DeleteButton
      title="Delete the benchmark"
      warning="This deletes the questions of both splits, and every run. The knowledge stays. To keep a copy of the questions, export the project first."
      action={() => engine.benchmark.clear()}
    />
  {/if}
</div>

{#if deleted}
  {const question = $derived(deleted)}
  <Notice>
    “{question.question}” was deleted.
    {#snippet actions()}<Button size="small" onclick={() => restore(question)}>Undo</Button>{/snippet}
  </Notice>
{/if}

{#if overview.dev.length + overview.testCount === 0}
  <Empty title="No questions yet">
    Write the questions that your colleagues really ask, each with the SQL that answers it. Include a few that
    the data cannot answer.
  </Empty>
{:else}
  <div class="row small">
    <span>{counted(overview.dev.length, 'dev question')}</span>
    <Badge icon={Lock}>{overview.testCount} sealed in test</Badge>
    <span class="grow"></span>
    <input
      type="search"
      aria-label="Search the questions"
      placeholder="Search the questions"
      bind:value={search}
    />
  </div>
  <Rows label="Dev questions" items={found}>
    {#snippet row(question)}
      <div class="question">
        <div class="grow">
          <p class="row">
            {question.question}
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
          label="Edit “{question.question}”"
          onclick={() => (editing = { ...question, split: 'dev' })}
        />
        <Button
          variant="ghost"
          size="small"
          icon={Trash}
          label="Delete “{question.question}”"
          onclick={() => remove(question)}
        />
      </div>
    {/snippet}
  </Rows>
  {#if found.length === 0 && search !== ''}<p class="muted">No dev question has these words.</p>{/if}
{/if}

{#if editing}
  <QuestionDialog
    title={editing.id ? 'Edit the question' : 'Add a question'}
    start={editing}
    onclose={() => (editing = undefined)}
  />
{/if}
{#if configuring}<SettingsDialog settings={overview.settings} onclose={() => (configuring = false)} />{/if}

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
