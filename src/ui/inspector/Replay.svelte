<!-- The body of a saved replay. It is drawn once and kept as text; replay-player.js gives it its buttons' actions. -->
<script lang="ts">
  import type { Reply } from '../../session/results/reply.ts';
  import Findings from '../answer/Findings.svelte';
  import StatusBadge from '../answer/StatusBadge.svelte';
  import { counted } from '../grid/format.ts';
  import Button from '../kit/Button.svelte';
  import Inspector from './Inspector.svelte';

  let { title, items }: { title: string; items: readonly (Reply & { question: string })[] } = $props();
</script>

<main class="view">
  <h1>{title}</h1>
  <p class="muted">
    Saved from AskTab on {new Date().toLocaleString()}. This page loads nothing and sends nothing.
  </p>
  {#each items as { question, answer, result }, index (index)}
    <article class="card stack">
      <div class="row">
        <h2 class="grow">{question}</h2>
        <StatusBadge {answer} />
      </div>
      {#if answer.reason}<p>{answer.reason}</p>{/if}
      {#if answer.reading}<p>{answer.reading}</p>{/if}
      <Findings findings={answer.findings} />
      {#if answer.displaySql}<pre class="code">{answer.displaySql}</pre>{/if}
      <div class="row">
        <Button size="small" variant="primary" data-action="play">Replay the steps</Button>
        <Button size="small" data-action="previous">Previous</Button>
        <Button size="small" data-action="next">Next</Button>
      </div>
      <Inspector {answer} />
      {#if result}
        <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
        <div class="rows" tabindex="0">
          <table class="data-table" aria-label="Result">
            <thead>
              <tr>
                {#each result.columns as { name }, column (column)}<th scope="col">{name}</th>{/each}
              </tr>
            </thead>
            <tbody>
              {#each result.firstRows as cells, row (row)}
                <tr>
                  {#each cells as cell, column (column)}
                    <td>
                      {#if cell === null}<i class="muted">NULL</i>{:else}{cell}{/if}
                    </td>
                  {/each}
                </tr>
              {/each}
            </tbody>
          </table>
        </div>
        <p class="muted small">
          {#if result.firstRows.length < result.rowCount}The first {result.firstRows.length} of{/if}
          {#if result.truncated}more than{/if}
          {counted(result.rowCount, 'row')}
        </p>
      {/if}
    </article>
  {/each}
</main>

<style>
  .rows {
    max-height: 26rem;
    overflow: auto;
  }
</style>
