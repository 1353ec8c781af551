<!-- One split's score, with its interval drawn on a scale from 0 to 100. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Score } from '../../runtime/release.ts';

  let { split, right, children }: { split: 'test' | 'dev'; right?: Score['right']; children: Snippet } =
    $props();

  const title = $derived(split === 'test' ? 'Test score, held out' : 'Dev score');
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
</script>

<section class={['card stack', split]} aria-label={title}>
  <h2 class="eyebrow">{title}</h2>
  {#if right && right.of > 0}
    <p class="row figure">
      <strong>{percent(right.share)}</strong>
      <span class="muted">{right.count} of {right.of} right</span>
    </p>
    <div class="scale" aria-hidden="true">
      <span class="interval" style:left={percent(right.low)} style:width={percent(right.high - right.low)}
      ></span>
      <span class="point" style:left={percent(right.share)}></span>
    </div>
    <p class="small">95% Wilson interval: {percent(right.low)} to {percent(right.high)}</p>
  {:else}
    <p class="figure"><strong class="none">Not scored</strong></p>
  {/if}
  <div class="muted small">{@render children()}</div>
</section>

<style>
  section {
    --gap: var(--space-2);
    --tone: var(--text-muted);
    overflow-wrap: anywhere;
  }
  .test {
    --tone: var(--accent);
    border-color: color-mix(in srgb, var(--accent) 45%, transparent);
  }
  .figure {
    align-items: baseline;
  }
  strong {
    font-size: 2.25rem;
    font-weight: 650;
    letter-spacing: -0.03em;
    line-height: 1.1;
  }
  .test strong {
    color: var(--accent);
  }
  section strong.none {
    color: var(--text-muted);
    font-size: 1.5rem;
  }
  .scale {
    position: relative;
    height: 8px;
    margin-block: 2px;
    border-radius: 4px;
    background: var(--surface-hover);
  }
  .scale span {
    position: absolute;
    background: var(--tone);
  }
  .interval {
    height: 100%;
    border-radius: inherit;
    opacity: 0.35;
  }
  .point {
    top: -3px;
    width: 4px;
    height: 14px;
    margin-left: -2px;
    border-radius: 2px;
  }
</style>
