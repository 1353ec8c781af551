<!-- One answer: how sure it is, what was understood, what the checks found, and the rows with their evidence. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Plan } from '../../engine/sql/plan/schema.ts';
  import type { Reply } from '../../session/results/reply.ts';
  import Inspector from '../inspector/Inspector.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import NextTask from '../kit/NextTask.svelte';
  import Notice from '../kit/Notice.svelte';
  import Tabs from '../kit/Tabs.svelte';
  import Alternatives from './Alternatives.svelte';
  import Findings from './Findings.svelte';
  import Reading from './Reading.svelte';
  import ResultPanel from './ResultPanel.svelte';

  interface Props {
    reply: Reply;
    /** Names saved files. */
    title: string;
    /** Runs another plan in this answer's place: a fix, an alternative or an edited reading. */
    onplan: (plan: Plan) => void;
    /** Asks again, after a person chose another way to read a file. */
    onreread?: () => void;
    /** What to try after a refusal. */
    wayOn?: Snippet;
  }

  let { reply, title, onplan, onreread, wayOn }: Props = $props();
  const { answer, result } = $derived(reply);

  // A finding that causes doubt is part of the reason too; it is shown once, beside its fix.
  const ownReason = $derived(
    answer.findings.reduce((rest, { message }) => rest.replace(message, ''), answer.reason ?? ''),
  );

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

{#if answer.status === 'uncertain'}
  {#if ownReason.trim() !== '' || answer.alternatives.length > 0}
    <Notice tone="warning">
      <p>
        <strong>
          {answer.alternatives.length > 0 ? 'Did you mean something else?' : 'Check the reading.'}
        </strong>
        {ownReason}
      </p>
      {#if answer.alternatives.length > 0}
        <Alternatives alternatives={answer.alternatives} current={answer.reading} {onplan} />
      {/if}
    </Notice>
    <p class="eyebrow shown">{result ? 'The reading that ran' : 'The reading'}</p>
  {/if}
{:else if answer.reason}
  <Notice tone={answer.status === 'error' ? 'danger' : 'info'}>{answer.reason}</Notice>
{/if}

{#if answer.reading && answer.plan}<Reading
    text={answer.reading}
    plan={answer.proposed ?? answer.plan}
    {onplan}
  />{/if}
<Findings findings={answer.findings} {onplan} {onreread} />

{#if result || answer.displaySql}
  <NextTask>
    <Tabs label="Parts of the answer" {tabs} bind:selected={() => tab, (id) => (chosen = id)}>
      {#key reply}
        {#if tab === 'rows' && result}
          <ResultPanel {result} {title} />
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
{:else}
  {@render wayOn?.()}
  {#if answer.trace.length > 0}
    <details class="small">
      <summary class="muted">Trace</summary>
      <Inspector {answer} />
    </details>
  {/if}
{/if}

{#if answer.status !== 'uncertain' && answer.alternatives.length > 0}
  <details class="small" open={!result}>
    <summary class="muted">Other readings</summary>
    <Alternatives alternatives={answer.alternatives} current={answer.reading} {onplan} />
  </details>
{/if}

<style>
  .shown {
    margin-bottom: calc(-1 * var(--space-2));
  }
  strong {
    font-weight: 600;
  }
  details[open] summary {
    margin-bottom: var(--space-2);
  }
</style>
