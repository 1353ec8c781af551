<script lang="ts">
  import { writerFor } from '../analysis/figures.ts';
  import { draw } from '../chart/draw.ts';
  import { labelOf, type Row } from '../chart/drawing.ts';
  import { rowsIn, type Shown } from '../chart/shown.ts';

  interface Props {
    shown: Shown;
    title: string;
    tall?: boolean;
    fixedWidth?: number;
    onpick?: (row: Row) => void;
  }

  let { shown, title, tall, fixedWidth, onpick }: Props = $props();

  const colors = { mark: 'var(--accent-solid)', text: 'var(--text)', background: 'var(--surface)' };
  const mostSpoken = 100;
  let measured = $state(0);
  const width = $derived(fixedWidth ?? measured);
  const column = $derived(shown.result.columns[shown.measure]!);
  const rows = $derived(rowsIn(shown).slice(-mostSpoken));
  const write = $derived(
    writerFor(
      column,
      rows.map((row) => row[shown.measure]),
    ),
  );

  function show(holder: HTMLElement): void {
    const isNamed = title.toLowerCase().includes(column.name.toLowerCase());
    if (width > 0)
      holder.replaceChildren(draw({ ...shown, width, height: tall ? 480 : 300, colors, isNamed, onpick }));
  }
</script>

<div
  bind:clientWidth={measured}
  class={{ pickable: onpick }}
  role="img"
  aria-label="Chart of {column.name}"
  {@attach show}
></div>
<div class="visually-hidden">
  <table aria-label="Values of {column.name}">
    <tbody>
      {#each rows as row, at (at)}
        <tr><th scope="row">{labelOf(row, shown.result)}</th><td>{write(row[shown.measure])}</td></tr>
      {/each}
    </tbody>
  </table>
</div>
{#if shown.caption}<p class="muted">{shown.caption}</p>{/if}

<style>
  .pickable {
    cursor: pointer;
  }
  p {
    font-size: var(--text-xs);
  }
</style>
