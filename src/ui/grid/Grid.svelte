<!-- A virtual grid: only the rows and columns in view are drawn. One tab stop; arrows move within it. -->
<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { untrack } from 'svelte';
  import { copyText } from '../kit/copy-text.ts';
  import CellValue from './CellValue.svelte';
  import { isHeadline } from './format.ts';
  import type { GridModel, Position } from './grid-model.svelte.ts';

  interface Props {
    model: GridModel;
    label: string;
    /** Opens the rows behind an aggregated cell. */
    ondrill?: (position: Position) => void;
  }

  let { model, label, ondrill }: Props = $props();
  const uid = $props.id();
  const rowHeight = 32;
  const spare = { rows: 6, pixels: 1500 };

  let viewport = $state<HTMLElement>();
  let scroll = $state({ top: 0, left: 0 });
  let size = $state.raw({ height: 480, width: 1000 });

  const { columns, rowCount, drillable } = $derived(model.result);
  const { gutter, lefts } = $derived(model);
  const first = $derived(Math.max(0, Math.floor(scroll.top / rowHeight) - spare.rows));
  const last = $derived(Math.min(rowCount, Math.ceil((scroll.top + size.height) / rowHeight) + spare.rows));
  const shownRows = $derived(Array.from({ length: last - first }, (_, index) => first + index));
  const shownColumns = $derived(
    columns
      .map((column, index) => ({ ...column, index, left: lefts[index] ?? 0, width: model.widths[index] }))
      .filter(({ left }) => Math.abs(left - scroll.left - size.width / 2) < size.width / 2 + spare.pixels),
  );
  const indent = $derived(shownColumns[0]?.left ?? 0);
  const activeId = $derived.by(() => {
    const { row, column } = model.active;
    const drawn =
      (row < 0 || (model.row(row) && shownRows.includes(row))) &&
      shownColumns.some(({ index }) => index === column);
    return drawn ? `${uid}-${row}-${column}` : undefined;
  });

  $effect(() => {
    const [from, to] = [first, last, model.sort];
    untrack(() => model.load(from, to));
  });

  function isNumeric(role: string): boolean {
    return role === 'measure' || role === 'code';
  }

  function isSelected(row: number, column: number): boolean {
    const { top, bottom, left, right } = model.selection;
    return row >= top && row <= bottom && column >= left && column <= right;
  }

  function activate(position: Position): void {
    if (position.row < 0) model.cycleSort(position.column);
    else if (drillable.includes(position.column)) ondrill?.(position);
  }

  function reveal({ row, column }: Position): void {
    if (!viewport) return;
    const clamp = (value: number, least: number, most: number): number =>
      Math.min(Math.max(value, least), most);
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = viewport;
    viewport.scrollTop = clamp(scrollTop, (row + 2) * rowHeight - clientHeight, row * rowHeight);
    viewport.scrollLeft = clamp(
      scrollLeft,
      gutter + (lefts[column + 1] ?? 0) - clientWidth,
      lefts[column] ?? 0,
    );
  }

  function onkeydown(event: KeyboardEvent): void {
    const { row, column } = model.active;
    const command = event.ctrlKey || event.metaKey;
    const screenful = Math.floor(size.height / rowHeight) - 1;
    const target: Position | undefined = {
      ArrowUp: { row: row - 1, column },
      ArrowDown: { row: row + 1, column },
      ArrowLeft: { row, column: column - 1 },
      ArrowRight: { row, column: column + 1 },
      PageUp: { row: row - screenful, column },
      PageDown: { row: row + screenful, column },
      Home: { row: command ? 0 : row, column: 0 },
      End: { row: command ? rowCount : row, column: columns.length },
    }[event.key];

    if (event.key === '+' || event.key === '-') {
      // With Ctrl or ⌘, these keys zoom the page.
      if (command) return;
      model.resize(column, event.key === '+' ? 60 : -60);
    } else if (target) {
      model.moveTo(target, event.shiftKey);
      reveal(model.active);
    } else if (event.key === 'Enter' || event.key === ' ') activate(model.active);
    else if (command && event.key === 'a') model.selectAll();
    else if (command && event.key === 'c') void copyText(model.text(model.selection), 'the selected cells');
    else return;
    event.preventDefault();
  }

  function dragEdge(event: PointerEvent & { currentTarget: HTMLElement }, column: number): void {
    if (event.currentTarget.hasPointerCapture(event.pointerId)) model.resize(column, event.movementX);
  }

  function positionOf({ target }: MouseEvent): Position | undefined {
    const cell =
      target instanceof Element && !target.matches('.edge') && target.closest<HTMLElement>('[data-row]');
    return cell ? { row: Number(cell.dataset.row), column: Number(cell.dataset.column) } : undefined;
  }

  function select(event: MouseEvent, extend: boolean): void {
    const position = positionOf(event);
    if (position) model.moveTo(position, extend);
  }

  function onclick(event: MouseEvent): void {
    const position = positionOf(event);
    const onControl = event.target instanceof Element && event.target.closest('[role=columnheader], .drill');
    if (position && onControl && !event.shiftKey) activate(position);
  }
</script>

<div
  bind:this={viewport}
  bind:contentRect={null, (rect) => (size = rect ?? size)}
  role="grid"
  tabindex="0"
  aria-label={label}
  aria-readonly="true"
  aria-multiselectable="true"
  aria-rowcount={rowCount + 1}
  aria-colcount={columns.length}
  aria-activedescendant={activeId}
  class={{ single: isHeadline(model.result) }}
  style:--columns={columns.length}
  style:--row="{rowHeight}px"
  style:--gutter="{gutter}px"
  style:--width="{model.width}px"
  onscroll={({ currentTarget }) =>
    (scroll = { top: currentTarget.scrollTop, left: currentTarget.scrollLeft })}
  onmousedown={(event) => select(event, event.shiftKey)}
  onmousemove={(event) => event.buttons === 1 && select(event, true)}
  {onclick}
  {onkeydown}
>
  <div role="row" class="header" aria-rowindex={1}>
    <div class="gutter" aria-hidden="true" style:margin-right="{indent}px"></div>
    {#each shownColumns as { name, role, index, width } (index)}
      {const sort = $derived(model.sort?.column === index ? model.sort : null)}
      <div
        role="columnheader"
        id="{uid}--1-{index}"
        title={name}
        data-row={-1}
        data-column={index}
        aria-colindex={index + 1}
        aria-sort={sort ? (sort.descending ? 'descending' : 'ascending') : undefined}
        class={['cell', { numeric: isNumeric(role), active: activeId === `${uid}--1-${index}` }]}
        style:--cell="{width}px"
      >
        <span class="truncate">{name}</span>
        {#if sort?.descending}<ArrowDown size={13} />{:else if sort}<ArrowUp size={13} />{/if}
        <span
          class="edge"
          aria-hidden="true"
          onpointerdown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
          onpointermove={(event) => dragEdge(event, index)}
        ></span>
      </div>
    {/each}
  </div>
  <div role="rowgroup" style:--rows={rowCount} style:padding-top="{first * rowHeight}px">
    {#each shownRows as row (row)}
      {const cells = $derived(model.row(row))}
      <div role={cells ? 'row' : undefined} class="line" aria-rowindex={cells && row + 2}>
        <!-- The number is drawn by the style, so that it is no part of the row's text. -->
        <div class="gutter" aria-hidden="true" data-number={row + 1} style:margin-right="{indent}px"></div>
        {#each cells ? shownColumns : [] as { role, index, width } (index)}
          {const cell = $derived(cells?.[index] ?? null)}
          <div
            role="gridcell"
            id="{uid}-{row}-{index}"
            data-row={row}
            data-column={index}
            aria-colindex={index + 1}
            aria-selected={isSelected(row, index)}
            class={['cell', { numeric: isNumeric(role), active: activeId === `${uid}-${row}-${index}` }]}
            style:--cell="{width}px"
          >
            <span class={['truncate value', { drill: ondrill && drillable.includes(index) }]}>
              <CellValue {cell} text={model.writers[index]?.(cell) ?? ''} grouped={role === 'measure'} />
            </span>
          </div>
        {/each}
      </div>
    {/each}
  </div>
</div>

<style>
  [role='grid'] {
    max-height: var(--grid-height, 26.2rem);
    overflow: auto;
    overflow-anchor: none;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    font-size: var(--text-sm);

    user-select: none;
    isolation: isolate;
  }
  .header,
  [role='rowgroup'] {
    min-width: var(--width);
  }
  [role='rowgroup'] {
    height: calc(var(--rows) * var(--row));
  }
  .header,
  .line {
    display: flex;
    height: var(--row);
    border-bottom: 1px solid var(--border);
  }
  .line:last-child {
    border-bottom: 0;
  }
  .line:hover,
  .header {
    background: var(--surface-sunken);
  }
  .header {
    position: sticky;
    top: 0;
    z-index: 2;
    font-weight: 600;
  }
  .gutter {
    position: sticky;
    left: 0;
    z-index: 1;
    flex: none;
    width: var(--gutter);
    padding-right: var(--space-2);
    background: var(--surface-sunken);
    color: var(--text-muted);
    font-size: var(--text-xs);
    line-height: var(--row);
    text-align: right;
  }
  .gutter::before {
    content: attr(data-number);
  }
  .edge {
    position: absolute;
    inset: 0 0 0 auto;
    width: 8px;
    cursor: col-resize;
    touch-action: none;
  }
  .header:hover .edge {
    border-right: 1px solid var(--border-strong);
  }
  .cell {
    position: relative;
    display: flex;
    flex: var(--stretch, 0) 0 auto;
    align-items: center;
    gap: var(--space-1);
    width: var(--cell);
    padding-inline: var(--space-3);
  }
  .numeric {
    font-variant-numeric: tabular-nums;
    justify-content: end;
  }
  .header .cell,
  .drill {
    cursor: pointer;
  }
  .header .cell:hover,
  .drill:hover {
    color: var(--accent);
  }
  .drill {
    border-bottom: 1px dotted var(--border-strong);
  }
  [role='grid']:focus [aria-selected='true'] {
    background: var(--accent-soft);
  }
  [role='grid']:focus-visible .active,
  [role='grid']:focus .line .active {
    box-shadow: inset 0 0 0 1.5px var(--accent);
  }

  /* One row of figures is drawn as big numbers, and is still a grid. */
  .single {
    padding: var(--space-4) var(--space-3);
    container-type: inline-size;
    background: var(--surface-sunken);
    user-select: text;

    .gutter,
    .edge {
      display: none;
    }
    .header,
    .line,
    [role='rowgroup'] {
      min-width: 0;
      height: auto;
      border: 0;
    }
    .header {
      color: var(--text-muted);
      font-weight: 500;
    }
    .header .cell {
      align-items: end;
    }
    .header .truncate {
      white-space: normal;
    }
    .cell {
      flex: 1 1 0;
      justify-content: start;
      width: auto;
      min-width: 0;
      padding-inline: var(--space-2);
      border-radius: var(--radius-sm);
    }
    .value {
      border: 0;
      font-size: clamp(1rem, 16cqw / var(--columns), 2.5rem);
      font-weight: 650;
      letter-spacing: -0.02em;
      line-height: 1.25;
      white-space: normal;
      overflow-wrap: anywhere;
    }
  }
</style>
