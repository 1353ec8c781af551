<!-- The rows of an answer: chart, grid, the model's sentence, and the rows behind a cell. -->
<script lang="ts">
  import ChartColumn from '@lucide/svelte/icons/chart-column';
  import Rows3 from '@lucide/svelte/icons/rows-3';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import Split from '@lucide/svelte/icons/split';
  import TableProperties from '@lucide/svelte/icons/table-properties';
  import type { ChartRequest } from '../../engine/answer.ts';
  import type { Cell } from '../../engine/ports.ts';
  import type { Query } from '../../engine/query/query.ts';
  import type { Spot } from '../../session/analysis.ts';
  import type { Reply, ResultView } from '../../session/results/reply.ts';
  import type { Sort } from '../../session/results/sort.ts';
  import PinButton from '../boards/PinButton.svelte';
  import { isHeadline } from '../grid/format.ts';
  import ResultTable from '../grid/ResultTable.svelte';
  import Button from '../kit/Button.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import Notice from '../kit/Notice.svelte';
  import { engine } from '../state/engine.ts';
  import { openData } from '../state/open-data.svelte.ts';
  import RowsBehind from './RowsBehind.svelte';
  import Summary from './Summary.svelte';

  interface Props {
    result: ResultView;
    title: string;
    answer: Reply['answer'];
    onedit: (query: Query) => void;
    onchart?: (chart: ChartRequest) => void;
  }

  let { result, title, answer, onedit, onchart }: Props = $props();

  const loadChart = () => import('../chart/Chart.svelte');
  let charted = $derived(result.chart.preferred !== null);
  const loadPivot = () => import('../analysis/PivotPanel.svelte');
  const loadWhy = () => import('../analysis/Why.svelte');
  const loadWhyDialog = () => import('../analysis/WhyDialog.svelte');
  let pivoted = $derived(result.chart.isPivot);
  /** How the rows are shown now, which a tile keeps. */
  let request = $derived(answer.chart);
  let isSplit = $derived(answer.asksWhy ?? false);
  let asked = $state.raw<{ spot?: Spot }>();
  let summing = $state(false);
  let behind = $state.raw<{ row: readonly Cell[]; column: number }>();

  const ondrill = (row: readonly Cell[], column: number): void => void (behind = { row, column });

  const onwhy = $derived(
    result.hasChange
      ? (row: readonly Cell[], column: number) => void (asked = { spot: { row, column } })
      : undefined,
  );
  const why = $derived({
    find: (signal: AbortSignal) => engine.analysis.changeIn(result.id, asked?.spot, signal),
    doubt: (answer.status === 'uncertain' && answer.reason) || undefined,
  });

  function show(chart: ChartRequest): void {
    [pivoted, charted] = [chart.kind === 'pivot', chart.kind !== 'pivot' && chart.kind !== 'table'];
    request = chart;
    onchart?.(chart);
  }
</script>

{#if summing}<Summary resultId={result.id} oncancel={() => (summing = false)} />{/if}
{#if result.chart.declined}<Notice>{result.chart.declined}</Notice>{/if}
{#snippet chart(sort: Sort | null)}<Lazy
    load={loadChart}
    props={{ result, sort, title, reading: answer.reading, onedit, ondrill, onwhy, onchart: show }}
  />{/snippet}
{#if pivoted}<Lazy load={loadPivot} props={{ result, oncancel: () => show({ kind: 'table' }) }} />{/if}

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
        onclick={() => show({ kind: charted ? 'table' : (result.chart.preferred ?? 'any') })}
      >
        Chart
      </Button>
    {/if}
    {#if result.chart.canPivot}
      <Button
        variant="ghost"
        size="small"
        icon={TableProperties}
        collapse
        aria-pressed={pivoted}
        onclick={() => show({ kind: pivoted ? 'table' : 'pivot' })}
      >
        Pivot
      </Button>
    {/if}
    {#if result.hasChange && !isSplit}
      <Button variant="ghost" size="small" icon={Split} collapse onclick={() => (asked = {})}>
        Why did it change?
      </Button>
    {/if}
    {#if answer.plan}
      <PinButton
        make={async () => ({
          ...(await engine.boards.tileOf(result.id, title)),
          chart: request,
          ...(pivoted && { width: 12 }),
        })}
      />
    {/if}
  {/snippet}
</ResultTable>

{#if isSplit}<Lazy
    load={loadWhy}
    props={{ ...why, known: answer.findings.map(({ message }) => message), onleave: () => (isSplit = false) }}
  />{/if}
{#if asked}<Lazy load={loadWhyDialog} props={{ ...why, onclose: () => (asked = undefined) }} />{/if}
{#if behind}<RowsBehind {result} {...behind} onclose={() => (behind = undefined)} />{/if}
