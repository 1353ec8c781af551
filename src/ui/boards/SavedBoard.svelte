<!-- A board as a page of its own, with no controls. -->
<script lang="ts">
  import Notice from '../kit/Notice.svelte';
  import type { Exported } from './sheets.ts';
  import { provenanceOf } from './tile-words.ts';
  import TileCard from './TileCard.svelte';
  import TileGrid from './TileGrid.svelte';

  let { board, run, files }: Exported = $props();

  /** In pixels: the page, the gap between tiles, and a tile's own margins. */
  const [page, gap, margins] = [940, 12, 34];
  const known = $derived(run.frame?.warnings ?? []);
</script>

<main class="view">
  <header>
    <h1>{board.title}</h1>
    <p class="muted small">{provenanceOf(run.frame, files).join(' · ')}</p>
  </header>
  {#each known as warning (warning)}<Notice tone="warning">{warning}</Notice>{/each}
  <TileGrid>
    {#each board.tiles as tile (tile.id)}
      <TileCard
        {tile}
        {known}
        drawn={tile.kind === 'text' ? undefined : run.of(tile)}
        fixedWidth={((page + gap) * tile.width) / 12 - gap - margins}
      />
    {/each}
  </TileGrid>
  <p class="muted small">Made with AskTab.</p>
</main>

<style>
  main {
    max-width: 988px;
    overflow-wrap: anywhere;
  }
  @media print {
    /* The screen's layout, scaled to the width of A4 or Letter. */
    main {
      width: 940px;
      padding: 0;
      zoom: 0.75;
    }
    main :global(.card) {
      box-shadow: none;
    }
  }
</style>
