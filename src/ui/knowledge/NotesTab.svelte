<script lang="ts">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import { untrack } from 'svelte';
  import type { Catalog } from '../../engine/catalog/catalog.ts';
  import type { Note } from '../../engine/knowledge/knowledge.ts';
  import { tableFor } from '../../engine/knowledge/names.ts';
  import Button from '../kit/Button.svelte';
  import Progress from '../kit/Progress.svelte';
  import { engine } from '../state/engine.ts';
  import { notices } from '../state/notices.svelte.ts';
  import { openData } from '../state/open-data.svelte.ts';
  import NoteRow from './NoteRow.svelte';
  import { project } from './project.svelte.ts';
  import TableSelect from './TableSelect.svelte';

  let { catalog }: { catalog: Catalog } = $props();

  let name = $state(untrack(() => catalog.tables[0]?.name ?? ''));
  let drafts = $state.raw<readonly Note[]>([]);
  let drafting = $state.raw<AbortController>();

  const table = $derived(tableFor(catalog, name));
  const notes = $derived(project.knowledge.notes.filter((note) => tableFor(catalog, note.table) === table));

  $effect(() => () => drafting?.abort());

  async function draft(): Promise<void> {
    const { signal } = (drafting = new AbortController());
    drafts = [];
    await notices.attempt('The model stopped drafting', () =>
      engine.knowledge.draftDescriptions(name, signal, (note) => void (drafts = [...drafts, note])),
    );
    drafting = undefined;
  }
</script>

<p class="muted">
  Descriptions help a model, and other words for a name help both planners. What is hidden is not offered to
  either; typed SQL can still read it.
</p>
<div class="row top">
  <TableSelect label="Table" {catalog} bind:value={name} />
  <span class="grow"></span>
  {#if !openData.modelName}<span class="muted small">Add a model, and it can draft these for you.</span>{/if}
  <Button icon={Sparkles} disabled={!openData.modelName || drafting !== undefined} onclick={draft}>
    Draft descriptions
  </Button>
</div>
{#if drafting}<Progress label="The model is drafting" oncancel={() => drafting?.abort()} />{/if}

{#if table}
  {#key table.name}
    <ul class="plain-list card">
      {#each [undefined, ...table.columns] as column (column?.name)}
        {const drafted = $derived(
          drafts.find((note) => note.table === table.name && note.column === column?.name),
        )}
        <NoteRow
          {table}
          {column}
          saved={notes.filter((note) => note.column?.toLowerCase() === column?.name.toLowerCase())}
          draft={drafted?.description}
          ondismiss={() => (drafts = drafts.filter((note) => note !== drafted))}
        />
      {/each}
    </ul>
  {/key}
{/if}

<style>
  .top {
    align-items: end;
  }

  ul {
    container-type: inline-size;
  }
</style>
