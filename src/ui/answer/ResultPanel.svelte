<!-- The rows of an answer: chart, grid, the model's sentence, and the rows behind a cell. -->
<script lang="ts">
  import ChartColumn from '@lucide/svelte/icons/chart-column';
  import Rows3 from '@lucide/svelte/icons/rows-3';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import type { ChartRequest } from '../../engine/answer.ts';
  import type { Cell } from '../../engine/ports.ts';
  import type { Query } from '../../engine/query/query.ts';
  import type { ResultView } from '../../session/results/reply.ts';
  import type { Sort } from '../../session/results/sort.ts';
  import { isHeadline } from '../grid/format.ts';
  import ResultTable from '../grid/ResultTable.svelte';
  import Button from '../kit/Button.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import Notice from '../kit/Notice.svelte';
  import { openData } from '../state/open-data.svelte.ts';
  import RowsBehind from './RowsBehind.svelte';
  import Summary from './Summary.svelte';

  interface Props {
    result: ResultView;
    title: string;
    reading: string | null;
    onedit: (query: Query) => void;
    onchart?: (chart: ChartRequest) => void;
  }

  let { result, title, reading, onedit, onchart }: Props = $props();

  const loadChart = () => import('../chart/Chart.svelte');
  let charted = $derived(result.chart.preferred !== null);
  let summing = $state(false);
  let behind = $state.raw<{ row: readonly Cell[]; column: number }>();

  const ondrill = (row: readonly Cell[], column: number): void => void (behind = { row, column });

  function toggleChart(): void {
    charted = !charted;
    onchart?.({ kind: charted ? (result.chart.preferred ?? 'any') : 'table' });
  }
</script>

{#if summing}<Summary resultId={result.id} oncancel={() => (summing = false)} />{/if}
{#if result.chart.declined}<Notice>{result.chart.declined}</Notice>{/if}
{#snippet chart(sort: Sort | null)}<Lazy
    load={loadChart}
    props={{ result, sort, title, reading, onedit, ondrill, onchart }}
  />{/snippet}

<ResultTable {result} {title} label="Result" chart={charted ? chart : undefined} {ondrill}>
  {#snippet actions()}
    <!-- One big number has no underline to say that it can be clicked. -->
    {#if isHeadline(result) && result.drillable.length > 0}
      <Button
        variant="ghost"
        size="small"
        icon={Rows3}
        onclick={() => (behind = { row: result.firstRows[0] ?? [], column: result.drillable[0]! })}
      >
        Rows behind it
      </Button>
    {/if}
    {#if openData.modelName && result.rowCount > 0}
      <Button
        variant="ghost"
        size="small"
        icon={Sparkles}
        collapse
        aria-pressed={summing}
        onclick={() => (summing = !summing)}
      >
        Sum up
      </Button>
    {/if}
    {#if result.chart.kinds.length > 0}
      <Button
        variant="ghost"
        size="small"
        icon={ChartColumn}
        collapse
        aria-pressed={charted}
        onclick={toggleChart}
      >
        Chart
      </Button>
    {/if}
  {/snippet}
</ResultTable>

{#if behind}<RowsBehind {result} {...behind} onclose={() => (behind = undefined)} />{/if}
