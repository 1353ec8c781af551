<!-- A release's boards. A visitor may change the period and the filters, and nothing is stored. -->
<script lang="ts">
  import type { Board } from '../../report/board.ts';
  import BoardPage from '../boards/BoardPage.svelte';

  let { boards, files, fixes }: { boards: readonly Board[]; files: readonly string[]; fixes: boolean } =
    $props();

  let chosen = $state(0);
  let board = $derived(boards[chosen]!);
</script>

<section aria-label="Boards">
  <BoardPage {board} {files} {fixes} onchange={(edit) => (board = edit(board))}>
    {#snippet heading()}
      <h2 class={{ 'visually-hidden': boards.length > 1 }}>{board.title}</h2>
      {#if boards.length > 1}
        <select aria-label="Board" bind:value={chosen}>
          {#each boards as { title }, at (at)}<option value={at}>{title}</option>{/each}
        </select>
      {/if}
    {/snippet}
  </BoardPage>
</section>

<style>
  section {
    margin-top: var(--space-5);
  }
</style>
