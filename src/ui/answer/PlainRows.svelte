<!-- Rows that are looked at and not asked about, such as a table's first rows. They are fetched anew when `work` changes. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import type { ResultView } from '../../session/results/reply.ts';
  import ResultTable from '../grid/ResultTable.svelte';
  import Notice from '../kit/Notice.svelte';
  import Progress from '../kit/Progress.svelte';
  import { AnswerSlot, type Work } from './answer-slot.svelte.ts';

  interface Props {
    work: Work;
    label: string;
    caption: string;
    summary?: Snippet<[ResultView]>;
  }

  let { work, label, caption, summary }: Props = $props();
  const slot = new AnswerSlot();

  $effect(() => {
    const fetchRows = work;
    void untrack(() => slot.run(fetchRows));
    return () => slot.clear();
  });
</script>

{#if slot.busy}
  <Progress label="Reading the rows" oncancel={() => slot.cancel()} />
{:else if slot.reply?.result}
  <p class="muted small">{caption}</p>
  {@render summary?.(slot.reply.result)}
  <ResultTable result={slot.reply.result} {label} title={label} />
  <details class="small">
    <summary class="muted">SQL</summary>
    <pre class="code">{slot.reply.answer.displaySql}</pre>
  </details>
{:else if slot.reply}
  <Notice tone="warning">{slot.reply.answer.reason}</Notice>
{/if}

<style>
  pre {
    margin-top: var(--space-2);
  }
</style>
