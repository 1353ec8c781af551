<!-- What a release says of itself. -->
<script lang="ts">
  import type { Release } from '../../runtime/release.ts';
  import { counted } from '../grid/format.ts';
  import ScoreTile from './ScoreTile.svelte';

  let { release }: { release: Release } = $props();
  const { scorecard, model } = $derived(release);
</script>

<div class="tiles">
  {#each ['test', 'dev'] as const as split (split)}
    {const score = $derived(scorecard[split])}
    <ScoreTile {split} right={score?.right}>
      {#if score}
        <p>
          {score.answered.count} answers were shown as sure, and {score.rightAmongAnswered.count} of those were
          right.
        </p>
        {#if score.modelCalls?.failed}
          <p>{score.modelCalls.failed} of {counted(score.modelCalls.made, 'call')} to the model failed.</p>
        {/if}
        {#if score.answeredBy && (model || score.modelCalls)}<p>Answered by: {score.answeredBy}.</p>{/if}
        {#if score.overridden}<p>With a person’s overrides, {score.overridden.count} were right.</p>{/if}
        {#if score.generated > 0}<p>
            {score.generated} of the questions were generated, which flatters.
          </p>{/if}
        {#if score.vetted > 0}<p>
            {score.vetted} of the answers came from saved examples or trusted queries.
          </p>{/if}
      {/if}
      {#if split === 'test'}<p>
          The test split was scored {counted(scorecard.timesTestScored, 'time')}.
        </p>{/if}
      {#if split === 'test' && scorecard.sealOpened}
        {const corrected = $derived(
          scorecard.sealOpened.filter(({ change }) => change === 'corrected').length,
        )}
        <p>
          Its seal was opened: {counted(corrected, 'correction')} and {counted(
            scorecard.sealOpened.length - corrected,
            'removal',
          )}.
        </p>
      {/if}
    </ScoreTile>
  {/each}
</div>
<p class="muted small">
  For {model ? `the built-in planner and ${model.name} (${model.effort})` : 'the built-in planner alone'}, in
  AskTab
  {release.appVersion}. Scoring: {scorecard.scoring}.
</p>

<style>
  .tiles {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr));
    gap: var(--space-3);
  }
</style>
