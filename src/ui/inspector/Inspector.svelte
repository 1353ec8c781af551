<!-- Every step taken for an answer, on one time line. Saved replays draw it too, so it needs no script. -->
<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Answer } from '../../engine/answer.ts';
  import { counted, duration } from '../grid/format.ts';
  import TraceValue from './TraceValue.svelte';

  let { answer }: { answer: Pick<Answer, 'trace' | 'source' | 'confidence'> } = $props();

  const sources = {
    trusted: 'a trusted query',
    builtin: 'the built-in planner',
    model: 'the model',
    both: 'both the built-in planner and the model',
    person: 'you',
  };

  const steps = $derived(answer.trace.toSorted((a, b) => a.at - b.at));
  // Only a planner's confidence is calibrated.
  const followsUp = $derived(steps.some(({ step }) => step === 'follow-up'));
  const total = $derived(Math.max(1, ...steps.map(({ at, ms }) => at + ms)));
  const read = $derived(steps.reduce((sum, { tokens }) => sum + (tokens?.prompt ?? 0), 0));
  const written = $derived(steps.reduce((sum, { tokens }) => sum + (tokens?.completion ?? 0), 0));
</script>

<div class="stack small">
  <p class="muted">
    {counted(steps.length, 'step')} in {duration(total)}.
    {#if read > 0}The model read {counted(read, 'token')} and wrote {written}.{/if}
    {#if followsUp}
      Made by changing the last answer’s plan.
    {:else if answer.source}
      Planned by {sources[answer.source]}.
      {#if answer.source !== 'person' && answer.source !== 'trusted'}
        Chance that it is right: {Math.floor(answer.confidence * 100)}%.
      {/if}
    {/if}
  </p>
  <ol class="plain-list" aria-label="Steps">
    {#each steps as { step, at, ms, input, output, tokens }, index (index)}
      <li>
        <details data-step>
          <summary>
            <ChevronRight size={14} />
            <span class="name truncate">{step}</span>
            <span class="line">
              <span style:left="{(at / total) * 100}%" style:width="{(ms / total) * 100}%"></span>
            </span>
            <span class="time muted">{duration(ms)}</span>
          </summary>
          <div class="stack body">
            {#if tokens}<p class="muted">
                {counted(tokens.prompt, 'token')} read, {tokens.completion} written
              </p>{/if}
            {#if input !== undefined}
              <div>
                <p class="eyebrow">Took</p>
                <TraceValue value={input} />
              </div>
            {/if}
            {#if output !== undefined}
              <div>
                <p class="eyebrow">Gave</p>
                <TraceValue value={output} />
              </div>
            {/if}
          </div>
        </details>
      </li>
    {/each}
  </ol>
</div>

<style>
  li {
    border-top: 1px solid var(--border);
  }
  summary {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding-block: var(--space-2);
  }
  summary::-webkit-details-marker {
    display: none;
  }
  details[open] > summary > :global(svg) {
    rotate: 90deg;
  }
  .name {
    width: 8rem;
    font-weight: 500;
  }
  .line {
    position: relative;
    flex: 1;
    height: 6px;
  }
  .line span {
    position: absolute;
    min-width: 3px;
    height: 100%;
    border-radius: 3px;
    background: var(--accent-solid);
  }
  .time {
    width: 4rem;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  .body {
    padding: 0 0 var(--space-3) 1.375rem;
  }
</style>
