<script lang="ts">
  import type { EditorView } from '@codemirror/view';
  import Play from '@lucide/svelte/icons/play';
  import { untrack } from 'svelte';
  import { recentQueries, rememberQuery } from '../../store/queries.ts';
  import AnswerView from '../answer/AnswerView.svelte';
  import Working from '../answer/Working.svelte';
  import OfferChange from '../changes/OfferChange.svelte';
  import { opening } from '../files/opening.svelte.ts';
  import { workspaces } from '../files/workspaces.svelte.ts';
  import Badge from '../kit/Badge.svelte';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { notices } from '../state/notices.svelte.ts';
  import { openData } from '../state/open-data.svelte.ts';
  import { sqlConsole } from './console.svelte.ts';
  import { createEditor } from './editor.ts';
  import RecentQueries from './RecentQueries.svelte';

  const { slot } = sqlConsole;
  const runKeys = navigator.userAgent.includes('Mac') ? '⌘ Enter' : 'Ctrl Enter';
  let editor = $state.raw<EditorView>();

  const besideOthers = $derived(
    openData.dialect === 'duckdb' &&
      opening.reports.find(({ format }) => format === 'sqlite' || format === 'dump'),
  );
  let recent = $state.raw<readonly string[]>([]);

  $effect(() => {
    const { id } = workspaces;
    void notices.attempt('Could not read your earlier queries', async () => {
      const queries = (await recentQueries.get(id)) ?? [];
      if (id === workspaces.id) recent = queries;
    });
  });

  function run(): void {
    const text = sqlConsole.text.trim();
    if (text === '') return;
    void sqlConsole.run();
    void notices.attempt('The query will not outlast this visit', async () => {
      recent = await rememberQuery(workspaces.id, text);
    });
  }

  function recall(text: string): void {
    sqlConsole.text = text;
    editor?.focus();
  }

  function edit(parent: HTMLElement): (() => void) | void {
    const { catalog, dialect } = openData;
    if (!catalog || !dialect) return;
    untrack(() => sqlConsole.follow(catalog));
    const view = createEditor({
      parent,
      catalog,
      dialect,
      text: untrack(() => sqlConsole.text),
      onchange: (text) => (sqlConsole.text = text),
      onrun: run,
    });
    editor = view;
    return () => view.destroy();
  }

  $effect(() => {
    const insert = sqlConsole.text;
    const doc = editor?.state.doc;
    if (doc && doc.toString() !== insert) editor?.dispatch({ changes: { from: 0, to: doc.length, insert } });
  });
</script>

<div class="view">
  <h1 class="visually-hidden">SQL console</h1>
  {#if besideOthers}
    <Notice title="SQL here is now DuckDB’s">
      {besideOthers.file} is open beside other files, so <code>7 / 2</code> is 3.5, and <code>LIKE</code> tells
      capitals from small letters. Saved questions, definitions and gold queries are still read as they were written.
    </Notice>
  {/if}
  <div class="card editor">
    <div {@attach edit}></div>
    <div class="row foot">
      <Badge tone="info">{openData.dialect === 'sqlite' ? 'SQLite' : 'DuckDB'} dialect</Badge>
      <p class="grow muted small">One query, or a StructuredFilter as JSON. Read-only.</p>
      {#if recent.length > 0}<RecentQueries queries={recent} onpick={recall} />{/if}
      <span class="muted small keys">{runKeys}</span>
      <Button variant="primary" icon={Play} disabled={sqlConsole.text.trim() === ''} onclick={run}>
        Run
      </Button>
    </div>
  </div>
  {#if slot.busy || slot.reply}
    <section class="card stack" aria-label="Answer" aria-busy={slot.busy}>
      {#if slot.busy}<Working label="Running the query" oncancel={() => slot.cancel()} />{/if}
      {#if slot.busy && sqlConsole.warning}<Notice tone="warning">{sqlConsole.warning}</Notice>{/if}
      {#each slot.shown as reply, index (index)}
        <AnswerView
          {reply}
          title="query"
          onchoose={(reading) => sqlConsole.runReading(reading)}
          onreread={() => sqlConsole.run()}
        />
        <OfferChange text={sqlConsole.text} reason={reply.answer.reason} />
      {/each}
    </section>
  {/if}
</div>

<style>
  .editor {
    padding: 0;
  }
  .editor:focus-within {
    border-color: var(--accent);
  }
  .foot {
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-4);
    border-top: 1px solid var(--border);
  }
  @media (max-width: 720px) {
    .keys {
      display: none;
    }
  }
</style>
