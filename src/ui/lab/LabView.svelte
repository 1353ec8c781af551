<script lang="ts">
  import Lock from '@lucide/svelte/icons/lock';
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import { untrack } from 'svelte';
  import { isFinished } from '../../lab/run/run.ts';
  import { differences } from '../../lab/run/stamp.ts';
  import { workspaces } from '../files/workspaces.svelte.ts';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import Progress from '../kit/Progress.svelte';
  import Tabs from '../kit/Tabs.svelte';
  import { project } from '../knowledge/project.svelte.ts';
  import { models } from '../model/models.svelte.ts';
  import { route } from '../shell/route.svelte.ts';
  import { openData } from '../state/open-data.svelte.ts';
  import BrokenGold from './BrokenGold.svelte';
  import CoachTab from './CoachTab.svelte';
  import CompareTab from './CompareTab.svelte';
  import GenerateTab from './GenerateTab.svelte';
  import { lab } from './lab.svelte.ts';
  import QuestionsTab from './QuestionsTab.svelte';
  import ReleaseTab from './ReleaseTab.svelte';
  import ReviewTab from './ReviewTab.svelte';
  import { proposeResume, proposeRun, runName } from './runs.ts';
  import RunsTab from './RunsTab.svelte';
  import ScoreTab from './ScoreTab.svelte';
  import StartDialog from './StartDialog.svelte';

  const tabs = [
    { id: 'score', label: 'Score', panel: ScoreTab },
    { id: 'questions', label: 'Questions', panel: QuestionsTab },
    { id: 'generate', label: 'Generate', panel: GenerateTab },
    { id: 'runs', label: 'Runs', panel: RunsTab },
    { id: 'compare', label: 'Compare', panel: CompareTab },
    { id: 'review', label: 'Review', panel: ReviewTab },
    { id: 'coach', label: 'Coach', panel: CoachTab },
    { id: 'release', label: 'Release', panel: ReleaseTab },
  ] as const;
  const tab = $derived(tabs.find(({ id }) => id === route.detail) ?? tabs[0]);
  const { overview, job } = $derived(lab);

  const paused = $derived.by(() => {
    const newest = overview?.runs[0];
    if (!overview || !newest || isFinished(newest)) return undefined;
    return differences(newest.run.stamp, overview.stamp).length === 0 ? newest : undefined;
  });

  $effect(() => {
    // Each of these is part of what a run would be stamped with.
    void [project.knowledge, openData.catalog, openData.modelName, models.effort, models.settings];
    const { id, busy } = workspaces;
    if (!busy && project.workspace === id) void untrack(() => lab.enter(id));
  });
</script>

<div class="view">
  <div class="row">
    <div class="title">
      <h1>Lab</h1>
      <p class="muted">Measure AskTab on your own data, improve it, and prove the gain.</p>
    </div>
    {#if overview}
      <Button
        icon={Lock}
        disabled={job !== undefined || overview.testCount === 0}
        onclick={() => proposeRun('test', overview)}
      >
        Score test
      </Button>
      <Button
        variant="primary"
        icon={Play}
        disabled={job !== undefined || overview.dev.length === 0}
        onclick={() => proposeRun('dev', overview)}
      >
        Run dev
      </Button>
    {/if}
  </div>

  {#if lab.failure}<Notice tone="danger" title="The Lab could not be read">{lab.failure}</Notice>{/if}

  {#if job}
    <div class="card job" aria-busy="true">
      <div class="grow"><Progress label={job.task.title} value={job.share} detail={job.label} /></div>
      {#if job.task.pauses}
        <Button size="small" icon={Pause} onclick={() => lab.stop()}>Pause</Button>
      {:else}
        <Button size="small" onclick={() => lab.stop()}>Cancel</Button>
      {/if}
    </div>
  {:else if overview && paused}
    <Notice>
      {runName(paused.run, overview)} is paused at {paused.results.length} of {paused.run.questions.length} questions.
      {#snippet actions()}
        <Button size="small" icon={Play} onclick={() => proposeResume(paused, overview)}>Resume</Button>
      {/snippet}
    </Notice>
  {/if}
  <BrokenGold />

  {#if overview}
    <Tabs label="Parts of the Lab" {tabs} bind:selected={() => tab.id, (id) => route.go('lab', id)}>
      <tab.panel {overview} />
    </Tabs>
  {/if}
</div>

{#if lab.proposed}<StartDialog task={lab.proposed} />{/if}

<style>
  .title {
    flex: 1 1 18rem;
  }
  .job {
    position: sticky;
    top: var(--space-2);
    z-index: 5;
    display: flex;
    align-items: center;
    gap: var(--space-4);
    padding-block: var(--space-3);
  }
  .job :global(p) {
    flex-wrap: wrap;
    row-gap: 0;
  }
  .job :global([role='status']) {
    flex-basis: auto;
  }
</style>
