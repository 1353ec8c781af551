<!-- A change, the dimensions that it was split by, and the contributions along one of them. -->
<script lang="ts">
  import { capitalised } from '../../engine/text/wording.ts';
  import type { Line } from '../../report/why/explain.ts';
  import type { WhyView } from '../../session/analysis.ts';
  import { writerFor } from './figures.ts';
  import type { OpenAnswer } from './open-answer.ts';
  import { changeSentence, splitSentence, whyNotes } from './why-words.ts';

  interface Props {
    why: WhyView;
    /** Without it there are no controls, as on paper. */
    onopen?: OpenAnswer;
    /** Warnings that the page shows elsewhere. */
    known?: readonly string[];
  }

  let { why, onopen, known = [] }: Props = $props();

  let chosen = $state<string>();
  const split = $derived(why.splits.find(({ name }) => name === chosen) ?? why.splits[0]);
  const lines = $derived(split?.lines ?? []);
  const moved = $derived(why.after - why.before);
  const level = $derived(
    writerFor(
      why.level,
      [why, ...lines].flatMap(({ before, after }) => [before, after]),
    ),
  );
  const exact = $derived(
    writerFor(why.difference, [moved, ...lines.flatMap(({ change, mix }) => [change, mix])]),
  );
  /** Beside a whole change, a speck would only take more digits than its neighbours. */
  const speck = $derived(0.5 * 10 ** -(/\.(\d+)/.exec(exact(moved))?.[1]?.length ?? 2));
  const change = (value = 0): string => exact(Math.abs(value) < speck ? 0 : value);
  const ends = $derived([Math.min, Math.max].map((end) => end(0, ...lines.map((line) => line.change))));
  const isLong = $derived(lines.some(({ label }) => label.length + level(why.after).length * 3 > 40));
  const place = (value: number): number => (100 * (value - ends[0]!)) / (ends[1]! - ends[0]! || 1);
  const total = (part: 'mix' | 'rate'): number => lines.reduce((sum, line) => sum + (line[part] ?? 0), 0);

  function open({ label, isRest, query }: Line): void {
    const which = isRest ? ` by ${split?.name}` : `: ${label}`;
    onopen?.(`${capitalised(why.measure)}${which}, ${why.from} and ${why.to}`, { query });
  }
</script>

<div class="stack breakdown">
  <p>
    {changeSentence(why)}
    {#if split}<strong>{splitSentence(split, why)}</strong>{/if}
  </p>
  {#each why.warnings.filter((each) => !known.includes(each)) as warning (warning)}
    <p class="small warning">{warning}</p>
  {/each}

  {#if split}
    <table aria-label="Contributions by {split.name}" class={{ rated: why.isRate, long: isLong }}>
      <thead>
        <tr>
          <th scope="col">
            {#if onopen && why.splits.length > 1}
              <select
                aria-label="Split by, most concentrated first"
                bind:value={() => split.name, (name) => (chosen = name)}
              >
                {#each why.splits as { name }, at (at)}<option value={name}>
                    {at + 1}. {capitalised(name)}
                  </option>{/each}
              </select>
            {:else}
              {capitalised(split.name)}
            {/if}
          </th>
          <th scope="col" class="side">{capitalised(why.from)}</th>
          <th scope="col" class="side">{capitalised(why.to)}</th>
          {#if why.isRate}<th scope="col">Mix</th><th scope="col">Rate</th>{/if}
          <th scope="col">{why.isRate ? 'Together' : 'Change'}</th>
          <td class="plot" aria-hidden="true"></td>
        </tr>
      </thead>
      <tbody>
        {#each lines as line, at (at)}
          <tr>
            <th scope="row" class={{ muted: line.isRest }}>
              {#if onopen}
                <button type="button" title="Open as an answer" onclick={() => open(line)}>
                  {line.label}
                </button>
              {:else}
                {line.label}
              {/if}
            </th>
            <td class="side">{level(line.before)}</td>
            <td class="side">{level(line.after)}</td>
            {#if why.isRate}<td>{change(line.mix)}</td><td>{change(line.rate)}</td>{/if}
            <td class="own">{change(line.change)}</td>
            <td class="plot" aria-hidden="true">
              <span
                class={{ fall: line.change < 0 }}
                style:margin-left="{place(Math.min(0, line.change))}%"
                style:width="{Math.abs(place(line.change) - place(0))}%"
              ></span>
            </td>
          </tr>
        {/each}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">All</th>
          <td class="side">{level(why.before)}</td>
          <td class="side">{level(why.after)}</td>
          {#if why.isRate}<td>{change(total('mix'))}</td><td>{change(total('rate'))}</td>{/if}
          <td>{change(moved)}</td>
          <td class="plot" aria-hidden="true"></td>
        </tr>
      </tfoot>
    </table>
  {:else if why.before !== 0 || why.after !== 0}
    <p class="muted">These rows have no category to split the change by.</p>
  {/if}
  <p class="muted fine">{whyNotes(why)}</p>
</div>

<style>
  .breakdown {
    --gap: var(--space-2);
    container-type: inline-size;
    overflow-wrap: anywhere;
  }
  strong {
    font-weight: 600;
  }
  .warning {
    color: var(--warning);
  }
  .fine {
    font-size: var(--text-xs);
  }
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: var(--text-sm);
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 2px 0 2px var(--space-3);
    font-weight: inherit;
    text-align: right;
    overflow-wrap: normal;
  }
  td {
    white-space: nowrap;
  }
  th:first-child {
    padding-left: 0;
    min-width: 6.5rem;
    text-align: left;
    overflow-wrap: anywhere;
  }
  thead tr {
    border-bottom: 1px solid var(--border);
    color: var(--text-muted);
    font-size: var(--text-xs);
  }
  tfoot tr {
    border-top: 1px solid var(--border);
    font-weight: 600;
  }
  tbody .side {
    color: var(--text-muted);
  }
  select {
    width: 100%;
    min-width: 6.5rem;
    max-width: 13rem;
    min-height: max(1.625rem, var(--touch));
    margin-bottom: 2px;
    padding: 0 var(--space-1);
    border-color: var(--border);
    color: var(--text);
    text-overflow: ellipsis;
  }
  button {
    min-width: 1.5rem;
    min-height: max(1.5rem, var(--touch));
    margin-block: -2px;
    text-decoration: underline dotted var(--border-strong);
    text-underline-offset: 3px;
  }
  button:hover {
    color: var(--accent);
  }
  .plot {
    width: 20%;
    min-width: 3.5rem;
  }
  .plot span {
    display: block;
    height: 0.75rem;
    border-radius: 2px;
    background: var(--accent-solid);
    print-color-adjust: exact;
  }
  /* A fall may be good news, so it has another colour and not an alarming one. */
  .plot .fall {
    background: #e8890c;
  }
  @container (max-width: 38rem) {
    .rated .plot {
      display: none;
    }
  }
  /* The names and the figures matter more than the bars, until there is no room for both sides. */
  @container (25rem < width < 33rem) {
    .long .plot {
      display: none;
    }
  }
  @container (max-width: 25rem) {
    .side {
      display: none;
    }
  }
</style>
