<!-- The gold beside our answer. A run keeps no rows, so both queries run again. -->
<script lang="ts">
  import type { Split } from '../../lab/benchmark/question.ts';
  import type { Side } from '../../lab/judge/mismatch.ts';
  import SqlText from '../console/SqlText.svelte';
  import Notice from '../kit/Notice.svelte';
  import { engine } from '../state/engine.ts';
  import { messageOf } from '../state/notices.svelte.ts';
  import FewRows from './FewRows.svelte';

  let { id, split, at }: { id: string; split: Split; at: number } = $props();
</script>

{#snippet side(title: string, { sql, reading, columns, rows, rowCount }: Side)}
  <div class="stack">
    <h3>{title}</h3>
    <p class="small">{reading}</p>
    {#if sql !== null}<SqlText {sql} />{/if}
    {#if rowCount !== undefined}<FewRows label="Rows: {title}" {columns} {rows} {rowCount} />{/if}
  </div>
{/snippet}

<div class="sides">
  {#await engine.runs.sides({ id, split }, at)}
    <p class="muted small">Running both queries…</p>
  {:then { gold, answer }}
    {@render side('The gold', gold)}
    {@render side('Our answer', answer)}
  {:catch error}
    <Notice tone="danger">{messageOf(error)}</Notice>
  {/await}
</div>

<style>
  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    align-items: start;
    gap: var(--space-4);
    min-height: 12rem;
    overflow-wrap: anywhere;
  }
  .stack {
    --gap: var(--space-2);
  }
</style>
