<script lang="ts">
  import type { Cell } from '../../engine/ports.ts';
  import type { ResultView } from '../../session/results/reply.ts';
  import { counted, writeAlone } from '../grid/format.ts';
  import Dialog from '../kit/Dialog.svelte';
  import { engine } from '../state/engine.ts';
  import PlainRows from './PlainRows.svelte';

  interface Props {
    result: ResultView;
    row: readonly Cell[];
    column: number;
    onclose: () => void;
  }

  let { result, row, column, onclose }: Props = $props();
  const title = $derived(`Rows behind ${result.columns[column]?.name}`);
  const caption = $derived(
    result.columns
      .flatMap((each, at) =>
        at === column || !each.aggregated ? `${each.name}: ${writeAlone(each, row[at] ?? null)}` : [],
      )
      .join(' · '),
  );
</script>

<Dialog open wide {title} {onclose}>
  <PlainRows
    label={title}
    {caption}
    work={(signal) => engine.answers.rowsBehind(result.id, row, column, signal)}
  >
    {#snippet summary({ sum, columns, rowCount, truncated })}
      {#if sum}
        {const summed = $derived({ ...columns[sum.column]!, role: 'measure' as const, aggregated: true })}
        <p>
          In {truncated ? 'the first' : rowCount === 1 ? 'this' : 'these'}
          {counted(rowCount, 'row')}, {summed.name} adds up to
          <strong>{writeAlone(summed, sum.value)}</strong>.
        </p>
      {/if}
    {/snippet}
  </PlainRows>
</Dialog>
