<script lang="ts">
  import { rowCountOf } from '../../engine/writes/preview.ts';
  import SqlText from '../console/SqlText.svelte';
  import { counted } from '../grid/format.ts';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { changes, type Preview } from './changes.svelte.ts';
  import RowChanges from './RowChanges.svelte';

  let { preview, ondone }: { preview: Preview; ondone: () => void } = $props();

  const { change, tables } = $derived(preview);
  const total = $derived(rowCountOf(tables));
  const own = $derived(tables.find(({ table }) => table === change.table)?.rows.length ?? 0);

  async function confirm(): Promise<void> {
    await changes.confirm();
    if (!changes.outcome) ondone();
  }
</script>

<div>
  <h2 class="eyebrow">Preview, made on a copy</h2>
  <p class="reading">{change.reading}</p>
</div>
{#each [...change.notes, ...preview.notes] as note (note)}<Notice tone="warning">{note}</Notice>{/each}
{#if own > preview.direct}
  <Notice tone="warning">
    The statement writes {counted(preview.direct, 'row')} of {change.table}. The others come from a cascade, a
    trigger, or a key that is changed or replaced.
  </Notice>
{/if}
{#each tables as each (each.table)}<RowChanges
    changes={each}
    isIndirect={each.table !== change.table}
  />{/each}
<details>
  <summary class="muted small">SQL</summary>
  <SqlText sql={change.displaySql} />
</details>
{#if changes.staleness}
  <Notice tone="danger" title="This preview is stale">
    {changes.staleness} Nothing was changed.
    {#snippet actions()}<Button size="small" onclick={() => changes.preview()}>
        Preview again
      </Button>{/snippet}
  </Notice>
{:else}
  <div class="row">
    <Button
      variant={change.kind === 'delete' ? 'danger' : 'primary'}
      disabled={changes.storing}
      onclick={confirm}
    >
      Confirm: change {counted(total, 'row')}
    </Button>
    <Button variant="ghost" disabled={changes.storing} onclick={() => (changes.discard(), ondone())}>
      Discard
    </Button>
  </div>
{/if}

<style>
  .reading {
    margin-top: var(--space-1);
    font-size: var(--text-lg);
    overflow-wrap: anywhere;
  }
  summary {
    width: fit-content;
  }
  details[open] summary {
    margin-bottom: var(--space-2);
  }
</style>
