<script lang="ts">
  import type { Cell } from '../../engine/ports.ts';
  import type { ResultView } from '../../session/results/reply.ts';
  import { cellWriter } from '../grid/format.ts';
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
        at === column || !each.aggregated
          ? `${each.name}: ${cellWriter(each, row.slice(at, at + 1))(row[at] ?? 'NULL')}`
          : [],
      )
      .join(' · '),
  );
</script>

<Dialog open wide {title} {onclose}>
  <PlainRows
    label={title}
    {caption}
    work={(signal) => engine.answers.rowsBehind(result.id, row, column, signal)}
  />
</Dialog>
