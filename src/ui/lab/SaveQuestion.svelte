<!-- Under an answer: makes a benchmark question of it. -->
<script lang="ts">
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import type { Plan } from '../../engine/sql/plan/schema.ts';
  import type { Incoming } from '../../lab/benchmark/question.ts';
  import Button from '../kit/Button.svelte';
  import { engine } from '../state/engine.ts';
  import { notices } from '../state/notices.svelte.ts';
  import QuestionDialog from './QuestionDialog.svelte';

  /** With no plan, the question was refused. */
  let { question, before, plan }: Pick<Incoming, 'question' | 'before'> & { plan: Plan | null } = $props();
  let start = $state.raw<Incoming>();

  function begin(): Promise<void> {
    return notices.attempt('The question could not be saved', async () => {
      start = { question, before, sql: plan && (await engine.benchmark.goldOf(plan)), split: 'dev' };
    });
  }
</script>

<Button
  variant="ghost"
  size="small"
  icon={FlaskConical}
  label="Save as a benchmark question"
  onclick={begin}
/>
{#if start}
  <QuestionDialog
    title="Save as a benchmark question"
    hint="Correct the gold if our answer was wrong. It goes to the dev split: a test of answers that you have already seen would flatter."
    {start}
    onclose={() => (start = undefined)}
  />
{/if}
