<script lang="ts">
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import { counted } from '../grid/format.ts';
  import Button from '../kit/Button.svelte';
  import { changes } from './changes.svelte.ts';

  const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
</script>

<section class="card stack" aria-labelledby="changes-made">
  <h2 id="changes-made">Changes made</h2>
  <ol class="plain-list">
    {#each changes.history as made, index (made.undo.after)}
      <li class="row">
        <div class="grow">
          <p title={made.sql}>{made.reading}</p>
          <p class="muted small">{counted(made.rowCount, 'row')} · {when.format(made.madeAt)}</p>
        </div>
        {#if index === 0 && changes.canUndo}
          <Button size="small" icon={Undo2} disabled={changes.storing} onclick={() => changes.undo(made)}>
            Undo
          </Button>
        {/if}
      </li>
    {/each}
  </ol>
</section>

<style>
  li {
    overflow-wrap: anywhere;
  }
  li + li {
    margin-top: var(--space-2);
    padding-top: var(--space-2);
    border-top: 1px solid var(--border);
  }
</style>
