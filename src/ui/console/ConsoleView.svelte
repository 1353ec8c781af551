<script lang="ts">
  import type { EditorView } from '@codemirror/view';
  import Play from '@lucide/svelte/icons/play';
  import { untrack } from 'svelte';
  import AnswerView from '../answer/AnswerView.svelte';
  import Working from '../answer/Working.svelte';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { openData } from '../state/open-data.svelte.ts';
  import { sqlConsole } from './console.svelte.ts';
  import { createEditor } from './editor.ts';

  const { slot } = sqlConsole;
  const runKeys = navigator.userAgent.includes('Mac') ? '⌘ Enter' : 'Ctrl Enter';
  let editor = $state.raw<EditorView>();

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
      onrun: () => sqlConsole.run(),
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
  <div class="card editor">
    <div {@attach edit}></div>
    <div class="row foot">
      <p class="grow muted small">
        One {openData.dialect === 'sqlite' ? 'SQLite' : 'DuckDB'} SELECT, or a StructuredFilter as JSON. Read-only.
      </p>
      <span class="muted small keys">{runKeys}</span>
      <Button
        variant="primary"
        icon={Play}
        disabled={sqlConsole.text.trim() === ''}
        onclick={() => sqlConsole.run()}
      >
        Run
      </Button>
    </div>
  </div>
  {#if slot.busy || slot.reply}
    <section class="card stack" aria-label="Answer" aria-busy={slot.busy}>
      {#if slot.busy}<Working label="Running the query" oncancel={() => slot.cancel()} />{/if}
      {#if slot.busy && sqlConsole.warning}<Notice tone="warning">{sqlConsole.warning}</Notice>{/if}
      {#if slot.reply}
        <AnswerView reply={slot.reply} title="query" onplan={(plan) => sqlConsole.runPlan(plan)} />
      {/if}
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
