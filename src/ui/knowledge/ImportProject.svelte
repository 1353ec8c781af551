<script lang="ts">
  import Upload from '@lucide/svelte/icons/upload';
  import { isEmpty } from '../../engine/knowledge/knowledge.ts';
  import type { ImportReview } from '../../session/project-files.ts';
  import { workspaces } from '../files/workspaces.svelte.ts';
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Notice from '../kit/Notice.svelte';
  import { engine } from '../state/engine.ts';
  import { notices } from '../state/notices.svelte.ts';
  import { project } from './project.svelte.ts';

  const labels: Record<keyof ImportReview['counts'], string> = {
    formulas: 'Measures and filters',
    notes: 'Notes on tables and columns',
    joins: 'Joins',
    terms: 'Terms',
    examples: 'Examples',
    trusted: 'Trusted queries',
    instructions: 'Instructions',
    benchmarks: 'Benchmark questions',
    boards: 'Boards',
    readSettings: 'Files with read settings',
  };

  let input: HTMLInputElement;
  let open = $state(false);
  let chosen = $state.raw<{ zip: File; review: ImportReview }>();

  function choose(): void {
    const zip = input.files?.[0];
    input.value = '';
    if (!zip) return;
    void notices.attempt('Nothing was imported', async () => {
      chosen = { zip, review: await engine.projectFiles.reviewImport(zip) };
      open = true;
    });
  }

  function apply(mode: 'merge' | 'replace'): void {
    const zip = chosen?.zip;
    open = false;
    if (!zip) return;
    void notices.attempt('The import did not finish', async () => {
      await workspaces.adoptSettings(await engine.projectFiles.import(zip, mode));
      notices.info(`${zip.name} is imported.`);
    });
  }
</script>

{#snippet listed(tone: 'warning' | 'info', title: string, sentences: readonly string[])}
  {#if sentences.length > 0}
    <Notice {tone} {title}>
      <ul class="small">
        {#each sentences as sentence, at (at)}<li>{sentence}</li>{/each}
      </ul>
    </Notice>
  {/if}
{/snippet}

<input bind:this={input} type="file" accept=".zip" aria-label="Project zip" hidden onchange={choose} />
<Button icon={Upload} onclick={() => input.click()}>Import project</Button>

<Dialog bind:open title="Import {chosen?.zip.name}">
  {#if chosen}
    {const { counts, unfit, skipped } = $derived(chosen.review)}
    <table class="data-table" aria-label="What the project holds">
      <tbody>
        {#each Object.entries(labels) as [part, label] (part)}
          {const count = $derived(counts[part as keyof typeof counts])}
          {#if count > 0}<tr><td>{label}</td><td>{count}</td></tr>{/if}
        {/each}
      </tbody>
    </table>
    {@render listed('warning', 'These do not fit the open data. They will be kept, and not used.', unfit)}
    {@render listed('info', 'Not taken as written', skipped)}
    {#if !isEmpty(project.knowledge)}
      <p class="muted">Importing adds to your knowledge. Where both define the same thing, the file wins.</p>
    {/if}
  {/if}
  {#snippet footer()}
    <Button onclick={() => (open = false)}>Cancel</Button>
    {#if !isEmpty(project.knowledge)}<Button variant="danger" onclick={() => apply('replace')}>
        Replace mine
      </Button>{/if}
    <Button variant="primary" onclick={() => apply('merge')}>Import</Button>
  {/snippet}
</Dialog>

<style>
  ul {
    margin: var(--space-1) 0 0;
    padding-inline-start: var(--space-4);
    overflow-wrap: anywhere;
  }
</style>
