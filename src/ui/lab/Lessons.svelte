<!-- What the coach has taught, and whether the test split has confirmed it. -->
<script lang="ts">
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import { comparisonText } from '../../lab/run/compare.ts';
  import { validationOf } from '../../lab/run/validation.ts';
  import { shareText } from '../../lab/score/statistics.ts';
  import type { Overview } from '../../session/lab-benchmark.ts';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { engine } from '../state/engine.ts';
  import { lab } from './lab.svelte.ts';
  import LessonDiff from './LessonDiff.svelte';
  import Rows from './Rows.svelte';

  let { overview }: { overview: Overview } = $props();

  const tones = { better: 'success', worse: 'warning', noise: 'info' } as const;
  const validation = $derived(validationOf(overview.runs, overview.stamp));
</script>

<h2>In your knowledge</h2>
{#if !validation}
  <Notice tone="warning" title="Unvalidated">
    These changes were fitted to the dev split. Any gain is unproven until you score the test split.
  </Notice>
{:else}
  {const { right, comparison } = $derived(validation)}
  <Notice
    tone={tones[comparison?.verdict ?? 'noise']}
    title="With these, the test split scored {shareText(right)}"
  >
    {comparison
      ? `Against the last test run with other knowledge: ${comparisonText(comparison)}`
      : 'It was never scored without them, so the size of the gain is unknown.'}
  </Notice>
{/if}
<Rows label="Accepted changes" items={overview.lessons.toReversed()}>
  {#snippet row(lesson)}
    <div class="row">
      <LessonDiff {lesson} />
      <Button
        size="small"
        variant="ghost"
        icon={Undo2}
        onclick={() => lab.change('The change was not undone', () => engine.coach.undo(lesson))}
      >
        Undo
      </Button>
    </div>
  {/snippet}
</Rows>
