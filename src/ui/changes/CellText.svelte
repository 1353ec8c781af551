<!-- A cell of a preview. A long one is cut around what changes in it, and shown whole on request. -->
<script lang="ts">
  import type { Cell } from '../../engine/ports.ts';
  import { counted } from '../grid/format.ts';
  import Button from '../kit/Button.svelte';

  interface Props {
    cell: Cell | undefined;
    /** How many characters at its start and at its end are the same before and after the change. */
    same?: { readonly start: number; readonly end: number };
  }

  let { cell, same }: Props = $props();

  const longestShown = 300;
  const longestChange = 5000;
  const around = 40;
  let whole = $state(false);

  const text = $derived(String(cell));
  const [from, to] = $derived.by(() => {
    if (whole || text.length <= longestShown) return [0, text.length];
    if (!same) return [0, longestShown];
    const start = Math.max(0, same.start - around);
    return [start, Math.min(text.length, text.length - same.end + around, start + longestChange)];
  });
</script>

{#if cell === null || cell === ''}
  <span class="absent">{cell === null ? 'NULL' : 'empty'}</span>
{:else}
  <span class={{ long: text.length > longestShown }}>
    {from > 0 ? '…' : ''}{text.slice(from, to)}{to < text.length ? '…' : ''}
  </span>{#if to - from < text.length}
    <Button size="small" variant="ghost" onclick={() => (whole = true)}>
      Show all {counted(text.length, 'character')}
    </Button>
  {/if}
{/if}

<style>
  .absent {
    font-size: 0.85em;
    font-style: italic;
  }
  :global(td) > .absent {
    color: var(--text-muted);
  }
  .long {
    display: block;
    width: min(19rem, 70vw);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
