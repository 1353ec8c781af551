<!-- The open files and their tables. On a narrow screen it folds into one line above the view. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Database from '@lucide/svelte/icons/database';
  import { MediaQuery } from 'svelte/reactivity';
  import FilesPanel from '../files/FilesPanel.svelte';
  import { workspaces } from '../files/workspaces.svelte.ts';
  import { counted } from '../grid/format.ts';
  import Badge from '../kit/Badge.svelte';
  import TableTree from '../schema/TableTree.svelte';
  import { openData } from '../state/open-data.svelte.ts';

  const narrow = new MediaQuery('max-width: 900px');
  let unfolded = $state(false);
  const warnings = $derived(openData.findings.filter(({ kind }) => kind !== 'read-as').length);
  const names = $derived(workspaces.fileNames.join(', ') || 'Workspaces');
</script>

<svelte:window onhashchange={() => (unfolded = false)} />

<aside aria-label="Data">
  {#if narrow.current}
    <button type="button" class="fold" aria-expanded={unfolded} onclick={() => (unfolded = !unfolded)}>
      <Database size={14} />
      <span class="grow truncate">{names}</span>
      {#if warnings > 0}<Badge tone="warning">{counted(warnings, 'warning')}</Badge>{/if}
      <ChevronDown size={16} />
    </button>
  {/if}
  {#if unfolded || !narrow.current}
    <div class="content">
      <FilesPanel />
      {#if openData.catalog}<TableTree catalog={openData.catalog} />{/if}
    </div>
  {/if}
</aside>

<style>
  aside {
    display: flex;
    flex-direction: column;
    grid-area: side;
    width: var(--sidebar);
    min-height: 0;
    border-right: 1px solid var(--border);
    background: var(--surface);
  }
  .content {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-4);
    padding: var(--space-3);
    overflow-y: auto;
  }
  .fold {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-4);
    font-size: var(--text-sm);
    outline-offset: -2px;
  }
  .fold[aria-expanded='true'] :global(svg:last-child) {
    rotate: 180deg;
  }
  @media (max-width: 900px) {
    aside {
      width: auto;
      max-height: 60dvh;
      border-right: 0;
      border-bottom: 1px solid var(--border);
    }
  }
</style>
