<!-- One question of a run: its mark, and on request both queries. -->
<script lang="ts">
  import { inFull, type Question } from '../../lab/benchmark/question.ts';
  import type { Result } from '../../lab/run/run.ts';
  import SqlText from '../console/SqlText.svelte';
  import Mark from './Mark.svelte';

  /** `before` is the same question in an earlier run. */
  let { question, result, before }: { question: Question; result: Result; before?: Result } = $props();
  let open = $state(false);
</script>

{#snippet query(label: string, sql: string | null, otherwise: string | null)}
  <p class="eyebrow">{label}</p>
  {#if sql === null}<p class="small">{otherwise}</p>{:else}<SqlText {sql} />{/if}
{/snippet}

<details bind:open>
  <summary><span class="words">{inFull(question)}</span><Mark {result} /></summary>
  {#if open}
    <div class="stack">
      {#if result.mistake}<p class="muted small">{result.mistake.detail}</p>{/if}
      {@render query('Gold', question.sql, 'The data cannot answer this.')}
      {#if before}{@render query('Before', before.sql, before.reason)}{/if}
      {@render query(before ? 'After' : 'Our answer', result.sql, result.reason)}
    </div>
  {/if}
</details>

<style>
  summary {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1) var(--space-2);
  }
  summary:hover .words {
    color: var(--accent);
  }
  .words {
    flex: 1 1 14rem;
  }
  div {
    --gap: var(--space-2);
    margin-top: var(--space-2);
  }
</style>
