<script lang="ts">
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import Tabs from '../kit/Tabs.svelte';
  import { route } from '../shell/route.svelte.ts';
  import { openData } from '../state/open-data.svelte.ts';
  import AgentsTab from './AgentsTab.svelte';
  import BrokenList from './BrokenList.svelte';
  import ExamplesTab from './ExamplesTab.svelte';
  import ExportProject from './ExportProject.svelte';
  import FormulasTab from './FormulasTab.svelte';
  import ImportProject from './ImportProject.svelte';
  import InstructionsTab from './InstructionsTab.svelte';
  import JoinsTab from './JoinsTab.svelte';
  import NotesTab from './NotesTab.svelte';
  import { project } from './project.svelte.ts';
  import TermsTab from './TermsTab.svelte';
  import TrustedTab from './TrustedTab.svelte';

  const tabs = [
    { id: 'formulas', label: 'Measures', catalogPanel: FormulasTab },
    { id: 'notes', label: 'Tables', catalogPanel: NotesTab },
    { id: 'joins', label: 'Joins', catalogPanel: JoinsTab },
    { id: 'terms', label: 'Terms', panel: TermsTab },
    { id: 'examples', label: 'Examples', panel: ExamplesTab },
    { id: 'trusted', label: 'Trusted queries', panel: TrustedTab },
    { id: 'instructions', label: 'Instructions', panel: InstructionsTab },
    { id: 'agents', label: 'Agents', panel: AgentsTab },
  ] as const;
  const tab = $derived(tabs.find(({ id }) => id === route.detail) ?? tabs[0]);
</script>

<div class="view">
  <div class="row">
    <div class="title">
      <h1>Knowledge</h1>
      <p class="muted">Teach AskTab what your data means. It is kept in this browser, with the workspace.</p>
    </div>
    <ImportProject />
    <ExportProject />
  </div>

  {#if project.failure}
    <Notice tone="danger" title="The saved knowledge could not be read">{project.failure}</Notice>
  {/if}
  <BrokenList />

  {#if openData.catalog}
    <Tabs label="Kinds of knowledge" {tabs} bind:selected={() => tab.id, (id) => route.go('knowledge', id)}>
      {#key project.workspace}
        {#if 'panel' in tab}<tab.panel />{:else}<tab.catalogPanel catalog={openData.catalog} />{/if}
      {/key}
    </Tabs>
  {/if}

  <div class="undo" role="status">
    {#if project.deleted}
      {const { label, part } = $derived(project.deleted)}
      <Notice>
        {label} was deleted.
        {#snippet actions()}
          <Button size="small" onclick={() => project.change({ add: part })}>Undo</Button>
        {/snippet}
      </Notice>
    {/if}
  </div>
</div>

<style>
  .title {
    flex: 1 1 18rem;
  }

  .undo {
    position: sticky;
    bottom: var(--space-3);
  }
</style>
