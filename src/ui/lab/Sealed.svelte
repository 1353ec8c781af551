<!-- Keeps the questions of a test run out of sight until a person asks for them. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Split } from '../../lab/benchmark/question.ts';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { lab } from './lab.svelte.ts';

  let { split, children }: { split: Split; children: Snippet } = $props();
</script>

{#if split === 'dev' || lab.desk.unsealed}
  {@render children()}
{:else}
  <Notice title="The test questions are sealed">
    The coach never reads them. If you do, and then teach AskTab what it missed, the test score is no longer
    held out.
    {#snippet actions()}
      <Button size="small" onclick={() => (lab.desk.unsealed = true)}>Show them anyway</Button>
    {/snippet}
  </Notice>
{/if}
