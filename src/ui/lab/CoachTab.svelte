<!-- The coach's advice, to accept or dismiss, and the optimizer that takes it by itself. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import GraduationCap from '@lucide/svelte/icons/graduation-cap';
  import Repeat from '@lucide/svelte/icons/repeat';
  import type { Advice } from '../../lab/coach/coach.ts';
  import { isCovered, lessonKey } from '../../lab/coach/lesson.ts';
  import { scaled } from '../../lab/run/meter.ts';
  import type { Overview } from '../../session/lab-benchmark.ts';
  import { counted } from '../grid/format.ts';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { project } from '../knowledge/project.svelte.ts';
  import { engine } from '../state/engine.ts';
  import { lab } from './lab.svelte.ts';
  import LessonDiff from './LessonDiff.svelte';
  import Lessons from './Lessons.svelte';
  import Rows from './Rows.svelte';

  let { overview }: { overview: Overview } = $props();

  /** About how often each dev question is asked, by the coach once and by the optimizer's rounds. */
  const passes = { advise: 4, optimize: 7 };
  let wantsModel = $state(false);

  const { desk } = $derived(lab);
  const withModel = $derived(wantsModel && overview.stamp.model !== null);
  const estimate = $derived(withModel ? overview.estimate : overview.builtinEstimate);
  const idle = $derived(!lab.job && overview.dev.length > 0);
  const open = $derived(
    desk.advised?.advice.filter(({ lesson }) => !isCovered(project.knowledge, lesson)) ?? [],
  );

  function advise(): void {
    const [into, job] = [desk, { withModel }];
    lab.propose({
      title: 'Coach on the dev split',
      estimate: withModel ? scaled(estimate, passes.advise * overview.dev.length) : undefined,
      async work(budget, signal, onProgress) {
        into.advised = await engine.coach.advise({ ...job, budget }, signal, onProgress);
        into.optimized = undefined;
        return into.advised.ended;
      },
    });
  }

  function optimize(): void {
    const [into, job] = [desk, { withModel }];
    lab.propose({
      title: 'Optimize on the dev split',
      note: 'It loops the coach, and adds to your knowledge what helps. You can undo each change.',
      estimate: scaled(estimate, passes.optimize * overview.dev.length),
      async work(budget, signal, onProgress) {
        into.optimized = await engine.coach.optimize({ ...job, budget }, signal, onProgress);
        into.advised = undefined;
        return into.optimized.ended;
      },
    });
  }

  function accept(advice: readonly Advice[]): Promise<void> {
    return lab.change('The advice was not taken', () =>
      engine.coach.accept(advice.map(({ lesson }) => lesson)),
    );
  }

  function dismiss(advice: Advice): void {
    const { advised } = desk;
    if (advised) desk.advised = { ...advised, advice: advised.advice.filter((other) => other !== advice) };
  }

  function effectText({ effect }: Advice): string {
    if (!effect) return 'Not tried: only a model reads a definition in words.';
    const { fixed, broken, touched } = effect;
    const among = `of the ${counted(touched, 'dev question')} that it touches`;
    if (fixed + broken === 0) return `The gold queries bear it out. It fixes and breaks none ${among}.`;
    return `Fixes ${fixed} and breaks ${broken} ${among}.`;
  }
</script>

<div class="row">
  <p class="intro muted">
    The coach compares our plans with the gold ones on the dev split, and proposes synonyms, joins, measures
    and definitions. It needs no model, and never stores a question.
  </p>
  <Button icon={GraduationCap} disabled={!idle} onclick={advise}>Get advice</Button>
  <Button icon={Repeat} disabled={!idle} onclick={optimize}>Optimize</Button>
</div>
{#if overview.stamp.model}
  <label class="row small">
    <input type="checkbox" bind:checked={wantsModel} />
    <span class="grow">Try each change with the model too, which is much slower</span>
  </label>
{/if}

{#if desk.optimized}
  {const { kept, tried, before, after, of } = $derived(desk.optimized)}
  <Notice title="The optimizer tried {counted(tried, 'change')}, and kept {kept.length}">
    On dev, right answers went from {before} to {after} of {of}.
  </Notice>
{/if}

{#if desk.advised}
  {const { advice, refused, tried } = $derived(desk.advised)}
  {#if open.length > 0}
    <div class="row">
      <h2 class="grow">Advice</h2>
      <Button variant="primary" icon={Check} onclick={() => accept(open)}>Accept all</Button>
    </div>
  {:else if advice.length === 0}
    <Notice title="No advice">
      The coach tried {counted(tried, 'change')}, and has none to offer. It learns most from dev questions
      that use your own words for things.
    </Notice>
  {/if}
  <Rows label="Advice" items={open}>
    {#snippet row(each)}
      <div class="row">
        <LessonDiff lesson={each.lesson} />
        <Button size="small" onclick={() => accept([each])}>Accept</Button>
        <Button size="small" variant="ghost" onclick={() => dismiss(each)}>Dismiss</Button>
      </div>
      <p class="why small">
        {effectText(each)}
        <span class="muted">
          From “{each.evidence[0]}”{each.evidence.length > 1 ? ` and ${each.evidence.length - 1} more` : ''}
        </span>
      </p>
    {/snippet}
  </Rows>
  {#if refused.length > 0}
    <details class="small">
      <summary>{counted(refused.length, 'change')} refused as memorising</summary>
      <ul>
        {#each refused as { lesson, why }, at (at)}<li><code>{lessonKey(lesson)}</code> {why}</li>{/each}
      </ul>
    </details>
  {/if}
{/if}

{#if overview.lessons.length > 0}<Lessons {overview} />{/if}

<style>
  .intro {
    flex: 1 1 22rem;
  }
  .why {
    margin-top: var(--space-2);
  }
</style>
