<script lang="ts">
  import type { Oddities } from '../../report/oddities.ts';
  import type { OpenAnswer } from '../analysis/open-answer.ts';
  import { counted } from '../grid/format.ts';
  import { odditiesCaption, oddityWords } from './tile-words.ts';

  let { oddities, onopen }: { oddities: Oddities; onopen?: OpenAnswer } = $props();
</script>

{#if oddities.found.length > 0}
  <ul class="plain-list small">
    {#each oddities.found as oddity, at (at)}
      {const { count, words, query } = $derived(oddity)}
      <li>
        {#if onopen}
          <button type="button" title="List the rows" onclick={() => onopen(`Rows with ${words}`, { query })}>
            <strong>{counted(count, 'row')}</strong>
            {oddityWords(oddity)}
          </button>
        {:else}
          <strong>{counted(count, 'row')}</strong>
          {oddityWords(oddity)}
        {/if}
      </li>
    {/each}
  </ul>
{/if}
<p class="muted small">{odditiesCaption(oddities)}</p>

<style>
  ul {
    columns: 22rem;
    overflow-wrap: anywhere;
  }
  li {
    padding-block: 2px;
    break-inside: avoid;
  }
  strong {
    font-weight: 600;
  }
  button {
    min-height: max(1.5rem, var(--touch));
  }
  button strong {
    color: var(--accent);
  }
  button:hover strong {
    text-decoration: underline;
  }
</style>
