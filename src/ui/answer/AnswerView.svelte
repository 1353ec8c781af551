<!-- One answer: the reading, what puts it in doubt, the result with its evidence, and then the rest. -->
<script lang="ts">
  import { tick, type Snippet } from 'svelte';
  import type { ChartRequest } from '../../engine/answer.ts';
  import type { Reply } from '../../session/results/reply.ts';
  import Inspector from '../inspector/Inspector.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import NextTask from '../kit/NextTask.svelte';
  import Notice from '../kit/Notice.svelte';
  import Tabs from '../kit/Tabs.svelte';
  import Alternatives from './Alternatives.svelte';
  import type { Choose, Chosen } from './answer-slot.svelte.ts';
  import Clarification from './Clarification.svelte';
  import Findings from './Findings.svelte';
  import Reading from './Reading.svelte';
  import ResultPanel from './ResultPanel.svelte';

  interface Props {
    reply: Reply;
    /** Names saved files. */
    title: string;
    /** Resolves once the chosen reading is on show. */
    onchoose: Choose;
    /** Takes the chart that a person switched to. */
    onchart?: (chart: ChartRequest) => void;
    /** Asks again, after a person chose another way to read a file. */
    onreread?: () => void;
    /** What to try after a refusal. */
    wayOn?: Snippet;
  }

  let { reply, title, onchoose, onchart, onreread, wayOn }: Props = $props();
  const { answer, result } = $derived(reply);
  const sentence = $derived(reply.sentence ?? (answer.reading ? [{ text: answer.reading }] : undefined));
  const isUncertain = $derived(answer.status === 'uncertain');
  let reading = $state<Reading>();

  // A finding that causes doubt is part of the reason too; it is shown once, beside its fix.
  const ownReason = $derived(
    answer.findings.reduce((rest, { message }) => rest.replace(message, ''), answer.reason ?? '').trim(),
  );
  const warnings = $derived(
    answer.findings.filter(({ doubt, fix, repaired }) => !repaired && (doubt || fix)),
  );
  // A chart along time marks its partial periods itself. Beside a comparison, nothing else would.
  const isMarked = $derived(
    result !== null &&
      (result.chart.preferred === 'line' || (result.chart.preferred === 'stacked' && result.chart.isUpright)),
  );
  const others = $derived(answer.findings.filter((finding) => !warnings.includes(finding)));
  const cautions = $derived(
    others.filter(({ kind }) => kind === 'premise' || (kind === 'partial-period' && !isMarked)),
  );
  const notes = $derived(others.filter((finding) => !cautions.includes(finding)));

  /** The control that was used may be gone from the new answer, and the focus must not go with it. */
  async function choose(chosen: Chosen): Promise<void> {
    await onchoose(chosen);
    await tick();
    const focused = document.activeElement;
    if (focused === document.body || focused?.matches('[data-path]')) reading?.focus();
  }

  const loadSql = () => import('./SqlPanel.svelte');
  const tabs = $derived([
    { id: 'rows', label: 'Answer' },
    { id: 'sql', label: 'SQL' },
    ...(answer.plan ? [{ id: 'plan', label: 'Plan' }] : []),
    { id: 'trace', label: 'Trace' },
  ]);
  let chosen = $state('rows');
  const tab = $derived(tabs.some(({ id }) => id === chosen) ? chosen : 'rows');
</script>

{#if sentence}
  <Reading bind:this={reading} {sentence} query={answer.query} onedit={(query) => choose({ query })} />
{/if}
{#if ownReason !== '' && !(isUncertain && answer.clarification)}
  <Notice tone={isUncertain ? 'warning' : answer.status === 'error' ? 'danger' : 'info'}>{ownReason}</Notice>
{/if}
{#if answer.clarification}
  <Clarification clarification={answer.clarification} shown={answer.query} onchoose={choose} />
{/if}
<Findings findings={warnings} onchoose={choose} {onreread} />
{#if cautions.length > 0}<p class="small caution">{cautions.map(({ message }) => message).join(' ')}</p>{/if}

{#if result || answer.displaySql}
  <div data-result>
    <NextTask>
      <Tabs label="Parts of the answer" {tabs} bind:selected={() => tab, (id) => (chosen = id)}>
        {#key reply}
          {#if tab === 'rows' && result}
            <ResultPanel {result} {title} {answer} {onchart} onedit={(query) => choose({ query })} />
          {:else if tab === 'rows' || tab === 'sql'}
            <Lazy load={loadSql} props={{ sql: answer.displaySql ?? '', plan: answer.plan }} />
          {:else if tab === 'plan'}
            <pre class="code">{JSON.stringify(answer.plan, null, 2)}</pre>
          {:else}
            <Inspector {answer} />
          {/if}
        {/key}
      </Tabs>
    </NextTask>
  </div>
{:else}
  {@render wayOn?.()}
  {#if answer.trace.length > 0}
    <details class="small">
      <summary class="muted">Trace</summary>
      <Inspector {answer} />
    </details>
  {/if}
{/if}

<Findings findings={notes} onchoose={choose} {onreread} />
{#if ownReason !== '' && isUncertain && answer.clarification}<p class="muted small">{ownReason}</p>{/if}
{#if answer.alternatives.length > 0}
  <details class="small" open={!result || (isUncertain && !answer.clarification)}>
    <summary class="muted">Other readings</summary>
    <Alternatives alternatives={answer.alternatives} current={answer.reading} onchoose={choose} />
  </details>
{/if}

<style>
  .caution {
    color: var(--warning);
  }
  details[open] summary {
    margin-bottom: var(--space-2);
  }
</style>
