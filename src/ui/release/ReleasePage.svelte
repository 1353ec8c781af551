<!-- The ask-only page. It opens no workspace, so it neither reads nor changes the visitor's own. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { Release } from '../../runtime/release.ts';
  import { openAnswersWith } from '../analysis/open-answer.ts';
  import Lazy from '../kit/Lazy.svelte';
  import Notice from '../kit/Notice.svelte';
  import Progress from '../kit/Progress.svelte';
  import ModelButton from '../model/ModelButton.svelte';
  import FilePicker from '../shell/FilePicker.svelte';
  import Notices from '../shell/Notices.svelte';
  import { engine } from '../state/engine.ts';
  import { messageOf, notices } from '../state/notices.svelte.ts';
  import { openData } from '../state/open-data.svelte.ts';
  import { settings } from '../state/settings.svelte.ts';
  import Asking from './Asking.svelte';
  import { fetchData, fetchRelease } from './link.ts';
  import Scorecard from './Scorecard.svelte';

  let release = $state.raw<Release>();
  let files = $state.raw<readonly File[]>([]);
  let work = $state<string | undefined>('Fetching the release');
  let failure = $state<string>();
  let warnings = $state.raw<readonly string[]>([]);

  let asking = $state<Asking>();

  const loadBoards = () => import('./ReleaseBoards.svelte');
  openAnswersWith((title, reading) => (scrollTo(0, 0), asking?.ask(title, reading)));

  async function step(label: string, action: () => Promise<void>): Promise<void> {
    [work, failure] = [label, undefined];
    await action().catch((error: unknown) => (failure = messageOf(error)));
    work = undefined;
  }

  async function open(given: readonly File[], over: Release): Promise<void> {
    if (given.length === 0) return;
    work = 'Opening the data';
    await engine.files.open(given, over.readSettings, new AbortController().signal, () => {});
    await engine.release.adopt(over);
    files = given;
    void openData.loadPlanner();
  }

  onMount(() => {
    void settings.restore();
    void step('Fetching the release', async () => {
      release = await fetchRelease();
      document.title = `${release.name} · AskTab`;
      work = 'Fetching the data';
      await open(await fetchData(), release);
    });
  });

  $effect(() => {
    document.documentElement.dataset.theme = settings.values.theme;
  });

  $effect(() => {
    const [shown, { modelName }] = [release, openData];
    if (!shown || files.length === 0) return;
    void notices.attempt('The release could not be checked', async () => {
      const { model } = shown;
      if (model?.name === modelName)
        await engine.model.configure(model.effort, { [model.name]: model.settings });
      warnings = await engine.release.warnings(shown);
    });
  });
</script>

<header>
  <a class="brand" href="./"><img src="./icon.svg" alt="" width="26" height="26" />AskTab</a>
  <ModelButton />
</header>

<main class="view">
  <div>
    <h1>{release?.name ?? 'AskTab'}</h1>
    {#if files.length > 0}
      <p class="muted">
        Ask about {files.map(({ name }) => name).join(', ')}. Your questions stay in this tab.
      </p>
    {/if}
  </div>
  {#if failure}<Notice tone="danger" title="This could not be opened">{failure}</Notice>{/if}
  {#if work}
    <Progress label={work} />
  {:else if release}
    {const opened = $derived(release)}
    {#if files.length > 0}
      {#each warnings as warning, at (at)}<Notice tone="warning">{warning}</Notice>{/each}
      <Asking bind:this={asking} fixes={opened.fixes} />
      {#if opened.boards?.length}
        <Lazy
          load={loadBoards}
          props={{ boards: opened.boards, fixes: opened.fixes, files: files.map(({ name }) => name) }}
        />
      {/if}
    {:else}
      <div class="row">
        <p>Open your copy of the data. It stays in this tab.</p>
        <FilePicker onfiles={(given) => step('Opening the data', () => open(given, opened))} />
      </div>
    {/if}
    <h2>How often it was right</h2>
    <Scorecard release={opened} />
  {/if}
</main>
<Notices />

<style>
  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    height: 3.25rem;
    padding-inline: var(--space-4) var(--space-3);
    border-bottom: 1px solid var(--border);
    background: var(--surface);
  }
  .brand {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    color: inherit;
    font-size: var(--text-lg);
    font-weight: 650;
    letter-spacing: -0.02em;
    text-decoration: none;
  }
  main {
    overflow-wrap: anywhere;
  }
  h2 {
    margin-top: var(--space-5);
  }
</style>
