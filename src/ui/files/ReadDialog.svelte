<!-- How a file was read, and the settings that change it. A change reads the file again at once. -->
<script lang="ts">
  import { givenSettings, type ReadSettings, type TableSettings } from '../../databases/settings.ts';
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Notice from '../kit/Notice.svelte';
  import Progress from '../kit/Progress.svelte';
  import { messageOf } from '../state/notices.svelte.ts';
  import Choice from './Choice.svelte';
  import { opening, wasCancelled } from './opening.svelte.ts';
  import ReadChoices from './ReadChoices.svelte';
  import choices from './setting-choices.json';
  import { bytesText } from './storage.svelte.ts';
  import TablePreview from './TablePreview.svelte';
  import { workspaces } from './workspaces.svelte.ts';

  let { name, onclose }: { name: string; onclose: () => void } = $props();

  const rowCounts = [
    ['skipRows', 'Rows above the header', 10_000],
    ['headerRows', 'Header rows', 2],
    ['footerRows', 'Rows to leave out at the end', 100],
  ] as const;

  const rejected = $derived(workspaces.rejected?.name === name ? workspaces.rejected : undefined);
  const file = $derived(rejected ?? workspaces.files.find((held) => held.name === name));
  const report = $derived(rejected ? undefined : opening.reports.find((each) => each.file === name));
  /** Settings that failed stay in the form, because the right reading may take a second change. */
  let tried = $state.raw<ReadSettings>();
  let failure = $state<string>();
  let tableIndex = $state(0);
  const settings = $derived(tried ?? file?.settings ?? {});
  const table = $derived(report?.tables[tableIndex] ?? report?.tables[0]);
  const ofTable = $derived(table?.sheet === undefined ? settings : (settings.sheets?.[table.sheet] ?? {}));
  const isGrid = $derived(rejected !== undefined || table?.used !== undefined);
  const isText = $derived(rejected !== undefined || report?.used?.encoding !== undefined);
  const isDelimited = $derived(rejected !== undefined || report?.format === 'csv');
  const isPart = $derived(
    report?.format === 'parquet' && opening.reports.filter(({ format }) => format === 'parquet').length > 1,
  );

  function change(changes: ReadSettings): Promise<void> {
    return readWith({ ...settings, ...changes });
  }

  async function readWith(next: ReadSettings): Promise<void> {
    tried = next;
    failure = undefined;
    try {
      await workspaces.configure(name, next);
    } catch (error) {
      if (!wasCancelled(error)) return void (failure = messageOf(error));
    }
    if (tried === next) tried = undefined;
  }

  function changeTable(changes: TableSettings): Promise<void> {
    if (table?.sheet === undefined) return change(changes);
    return change({ sheets: { ...settings.sheets, [table.sheet]: { ...ofTable, ...changes } } });
  }

  function changeCount(key: keyof TableSettings, input: HTMLInputElement): void {
    if (input.reportValidity())
      void changeTable({ [key]: input.value === '' ? undefined : input.valueAsNumber });
  }

  function sizeOf({ rowCount, columns }: NonNullable<typeof table>): string {
    const counted = (count: number, noun: string) =>
      `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
    if (report?.format === 'schema') return counted(columns.length, 'column');
    return `${rowCount === undefined ? 'a view' : counted(rowCount, 'row')}, ${counted(columns.length, 'column')}`;
  }
</script>

<Dialog open wide={isGrid} title="How {name} was read" {onclose}>
  {#if failure ?? rejected}
    <Notice
      tone="danger"
      title={rejected ? 'It cannot be read yet' : 'It cannot be read so, and stays as it was'}
    >
      {failure ?? rejected?.reason}
    </Notice>
  {/if}
  {#each report?.findings ?? [] as finding, index (index)}
    {#snippet actions()}<ReadChoices choices={finding.choices} />{/snippet}
    <Notice tone={finding.kind === 'read-as' ? 'info' : 'warning'} {actions}>{finding.message}</Notice>
  {/each}
  {#if file && givenSettings({ file: file.settings })}
    <p class="row small">
      <span class="grow muted">Your choices are kept with this file, and with its later versions.</span>
      <Button size="small" disabled={workspaces.busy} onclick={() => readWith({})}>Forget my choices</Button>
    </p>
  {/if}

  {#if isGrid}
    <div class="settings">
      {#if report && report.tables.length > 1}
        <label class="field">
          Table
          <select bind:value={tableIndex}>
            {#each report.tables as each, index (each.name)}<option value={index}>{each.name}</option>{/each}
          </select>
        </label>
      {/if}
      {#if isText}
        <Choice
          label="Text encoding"
          choices={choices.encoding}
          chosen={settings.encoding}
          found={report?.used?.encoding}
          onchoose={(encoding) => change({ encoding })}
        />
      {/if}
      {#if isDelimited}
        <Choice
          label="Separator"
          choices={choices.delimiter}
          chosen={settings.delimiter}
          found={report?.used?.delimiter}
          onchoose={(delimiter) => change({ delimiter })}
        />
        <Choice
          label="Quote"
          choices={choices.quote}
          chosen={settings.quote}
          found={report?.used?.quote}
          onchoose={(quote) => change({ quote })}
        />
      {/if}
      <Choice
        label="Decimal mark"
        choices={choices.decimal}
        chosen={ofTable.decimal}
        found={table?.used?.decimal}
        onchoose={(decimal) => changeTable({ decimal })}
      />
      <Choice
        label="Date order"
        choices={choices.dateOrder}
        chosen={ofTable.dateOrder}
        found={table?.used?.dateOrder}
        onchoose={(dateOrder) => changeTable({ dateOrder })}
      />
      {#if rejected || table?.used?.headerRows !== undefined}
        {#each rowCounts as [key, label, max] (key)}
          <label class="field">
            {label}
            <input
              type="number"
              min="0"
              {max}
              value={ofTable[key] ?? ''}
              placeholder={table ? `${table.used?.[key]} (auto)` : 'Auto'}
              onchange={({ currentTarget }) => changeCount(key, currentTarget)}
            />
          </label>
        {/each}
      {/if}
    </div>
  {/if}
  {#if isPart}
    <label class="row small">
      <input
        type="checkbox"
        checked={settings.ownTable}
        onchange={({ currentTarget }) => change({ ownTable: currentTarget.checked })}
      />
      Keep this file as a table of its own, apart from files like it
    </label>
  {/if}

  {#if opening.progress && opening.cancellable}
    <Progress
      label={opening.progress.label}
      value={opening.progress.share}
      oncancel={() => opening.cancel()}
    />
  {/if}
  {#if table && isGrid}
    <p class="small"><strong>{table.name}</strong> <span class="muted">{sizeOf(table)}</span></p>
    <TablePreview
      {table}
      types={ofTable.columnTypes}
      onchange={(columnTypes) => changeTable({ columnTypes })}
    />
  {:else if report}
    <p class="small muted">{bytesText(file?.size ?? 0)}. The file declares its own columns and types.</p>
    <ul class="plain-list small">
      {#each report.tables as each (each.name)}
        <li><strong>{each.name}</strong> <span class="muted">{sizeOf(each)}</span></li>
      {/each}
    </ul>
  {:else if !rejected}
    <p class="small muted">It has no tables of its own that are open.</p>
  {/if}
  {#if report?.firstLines}
    <details class="small">
      <summary>The file's first lines</summary>
      <pre>{report.firstLines}</pre>
    </details>
  {/if}
</Dialog>

<style>
  .settings {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(11rem, 1fr));
    gap: var(--space-3);
  }

  pre {
    margin: var(--space-2) 0 0;
    padding: var(--space-2);
    border-radius: var(--radius);
    background: var(--surface-sunken);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
