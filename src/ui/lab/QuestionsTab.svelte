<!-- The questions of the benchmark. Those of the test split are read only when a person asks to see them. -->
<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import Lock from '@lucide/svelte/icons/lock';
  import Plus from '@lucide/svelte/icons/plus';
  import Settings2 from '@lucide/svelte/icons/settings-2';
  import type { Question } from '../../lab/benchmark/question.ts';
  import type { Overview } from '../../session/lab-benchmark.ts';
  import { counted } from '../grid/format.ts';
  import Badge from '../kit/Badge.svelte';
  import Button from '../kit/Button.svelte';
  import { engine } from '../state/engine.ts';
  import { notices } from '../state/notices.svelte.ts';
  import { checkGold } from './benchmark.ts';
  import DeleteButton from './DeleteButton.svelte';
  import Empty from './Empty.svelte';
  import ImportQuestions from './ImportQuestions.svelte';
  import { lab } from './lab.svelte.ts';
  import QuestionDialog from './QuestionDialog.svelte';
  import QuestionList from './QuestionList.svelte';
  import Sealed from './Sealed.svelte';
  import SettingsDialog from './SettingsDialog.svelte';

  let { overview }: { overview: Overview } = $props();

  let search = $state('');
  let adding = $state(false);
  let configuring = $state(false);

  let sealed = $state.raw<readonly Question[]>([]);

  $effect(() => {
    const shown = overview;
    if (!lab.desk.unsealed) return;
    void notices.attempt('The test questions could not be read', async () => {
      const questions = await engine.benchmark.sealed();
      if (shown === overview) sealed = questions;
    });
  });
</script>

<div class="row">
  <Button icon={Plus} onclick={() => (adding = true)}>Add a question</Button>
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
{/if}
<QuestionList split="dev" questions={overview.dev} {search} />
{#if overview.testCount > 0 || lab.desk.unsealed}
  <h2>Test questions</h2>
  <Sealed split="test">
    <p class="muted small">
      Correct or delete one whose gold is wrong. Every release then says that the seal was opened.
    </p>
    <QuestionList split="test" questions={sealed} {search} />
  </Sealed>
{/if}

{#if adding}<QuestionDialog title="Add a question" onclose={() => (adding = false)} />{/if}
{#if configuring}<SettingsDialog settings={overview.settings} onclose={() => (configuring = false)} />{/if}
