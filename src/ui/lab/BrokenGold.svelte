<!-- The questions whose gold SQL failed the last import or check. -->
<script lang="ts">
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { lab } from './lab.svelte.ts';

  const mostShown = 200;
  const broken = $derived(lab.desk.brokenGold);
</script>

{#if broken}
  <Notice tone="warning" title={broken.title}>
    <details open={broken.questions.length <= 5}>
      <summary>Which, and why</summary>
      <ul>
        {#each broken.questions.slice(0, mostShown) as { question, reason }, at (at)}
          <li>“{question}” {reason}</li>
        {/each}
        {#if broken.questions.length > mostShown}<li>And {broken.questions.length - mostShown} more.</li>{/if}
      </ul>
    </details>
    {#snippet actions()}
      <Button size="small" onclick={() => (lab.desk.brokenGold = undefined)}>Close</Button>
    {/snippet}
  </Notice>
{/if}

<style>
  ul {
    margin: var(--space-1) 0 0;
    padding-inline-start: var(--space-4);
  }
</style>
