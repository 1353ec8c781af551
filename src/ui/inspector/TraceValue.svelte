<!-- Any JSON value of a trace, laid out to be read: prompts as text, lists of records as tables. -->
<script lang="ts">
  import Decisions, { decisionsSchema } from './Decisions.svelte';
  import Odds from './Odds.svelte';
  import TraceValue from './TraceValue.svelte';

  let { value, name = '' }: { value: unknown; name?: string } = $props();

  const longestInline = 400;
  const mostTableColumns = 6;

  function isRecord(item: unknown): item is Record<string, unknown> {
    return typeof item === 'object' && item !== null && !Array.isArray(item);
  }

  function isShort(item: unknown): boolean {
    if (Array.isArray(item)) return item.every(isShort);
    return !isRecord(item) && String(item).length <= longestInline && !String(item).includes('\n');
  }

  function isBlank(item: unknown): boolean {
    return item === undefined || item === null || (Array.isArray(item) && item.length === 0);
  }

  /** The column names, when `items` are small records. */
  function tableColumns(items: readonly unknown[]): string[] | undefined {
    if (!items.every(isRecord) || !items.every((item) => Object.values(item).every(isShort)))
      return undefined;
    const names = items.flatMap((item) => Object.keys(item).filter((key) => !isBlank(item[key])));
    const columns = names.filter((key, index) => names.indexOf(key) === index);
    return columns.length <= mostTableColumns ? columns : undefined;
  }

  const decisions = $derived(name === 'decisions' ? decisionsSchema.safeParse(value).data : undefined);
</script>

{#if decisions}
  <Decisions {decisions} />
{:else if typeof value === 'number' && ['probability', 'confidence', 'share'].includes(name)}
  <Odds {value} />
{:else if typeof value === 'number'}
  {Number(value.toFixed(3))}
{:else if isShort(value)}
  {Array.isArray(value) ? value.join(', ') : value}
{:else if Array.isArray(value)}
  {const columns = $derived(tableColumns(value))}
  {#if columns}
    <table class="data-table">
      <thead>
        <tr>
          {#each columns as column (column)}<th scope="col">{column}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each value as item, index (index)}
          <tr>
            {#each columns as column (column)}<td>
                <TraceValue value={item[column]} name={column} />
              </td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  {:else}
    <ol class="plain-list stack">
      {#each value as item, index (index)}<li><TraceValue value={item} /></li>{/each}
    </ol>
  {/if}
{:else if isRecord(value) && (value.kind === 'select' || value.kind === 'set')}
  <details>
    <summary>A plan</summary>
    <pre class="code">{JSON.stringify(value, null, 2)}</pre>
  </details>
{:else if isRecord(value)}
  <dl>
    {#each Object.entries(value).filter(([, item]) => !isBlank(item)) as [key, item] (key)}
      <div class={{ inline: isShort(item) }}>
        <dt class="muted">{key}</dt>
        <dd><TraceValue value={item} name={key} /></dd>
      </div>
    {/each}
  </dl>
{:else}
  <pre class="code">{value}</pre>
{/if}

<style>
  dl {
    display: grid;
    gap: var(--space-1);
  }
  div,
  dd,
  td {
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .inline {
    display: grid;
    grid-template-columns: 7rem 1fr;
    gap: var(--space-2);
  }
  li {
    padding-left: var(--space-3);
    border-left: 2px solid var(--border);
  }
</style>
