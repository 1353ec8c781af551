<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { freeName } from '../files/file-list.ts';
  import { opening } from '../files/opening.svelte.ts';
  import OpenProgress from '../files/OpenProgress.svelte';
  import { workspaces } from '../files/workspaces.svelte.ts';
  import Lazy from '../kit/Lazy.svelte';
  import { notices } from '../state/notices.svelte.ts';
  import { offline } from '../state/offline.svelte.ts';
  import { openData } from '../state/open-data.svelte.ts';
  import { settings } from '../state/settings.svelte.ts';
  import DropTarget from './DropTarget.svelte';
  import Notices from './Notices.svelte';
  import { route } from './route.svelte.ts';
  import TopBar from './TopBar.svelte';
  import { views } from './views.ts';
  import Welcome from './Welcome.svelte';

  const loadDrift = () => import('../health/DriftNotice.svelte');
  const loadSidebar = () => import('./Sidebar.svelte');
  const view = $derived(openData.catalog && (views.find(({ id }) => id === route.view) ?? views[0]));

  let main: HTMLElement;
  let restored = $state(false);

  onMount(async () => {
    void settings.restore();
    await notices.attempt('Could not open your files again', () => workspaces.restore());
    await openData.isOpen();
    restored = true;
  });

  $effect(() => {
    document.documentElement.dataset.theme = settings.values.theme;
  });

  $effect(() => {
    if (!view) return;
    main.scrollTop = 0;
    untrack(() => openData.loadPlanner());
  });

  // The planner then comes from the offline cache, and is ready by the time that a file is.
  $effect(() => {
    if (offline.status === 'ready') untrack(() => openData.loadPlanner());
  });

  // On the first screen, a file is what comes next.
  $effect(() => {
    const isEmpty = restored && !workspaces.busy && workspaces.files.length === 0;
    if (offline.status === 'ready' && isEmpty) untrack(() => opening.expect());
  });

  function open(files: File[]): void {
    if (files.length > 0) void notices.attempt('Could not open the file', () => workspaces.add(files));
  }

  function isTyping({ target }: Event): boolean {
    return (
      target instanceof Element &&
      target.closest('input, textarea, select, dialog, [contenteditable]') !== null
    );
  }

  /** Takes copied files, and cells copied from a spreadsheet: text with a tab and more than one line. */
  function onpaste(event: ClipboardEvent): void {
    if (isTyping(event) || !event.clipboardData) return;
    const text = event.clipboardData.getData('text/plain');
    if (text.includes('\t') && text.trim().includes('\n'))
      open([new File([text], freeName('pasted.tsv', workspaces.fileNames))]);
    else open([...event.clipboardData.files]);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== '/' || isTyping(event) || !view) return;
    event.preventDefault();
    route.go('ask');
    document.getElementById('question')?.focus();
  }
</script>

<svelte:window {onkeydown} {onpaste} />

<div class={['app', { open: view }]}>
  <button type="button" class="skip" onclick={() => main.focus()}>Skip to the view</button>
  <TopBar current={view} onfiles={open} />
  {#if view || workspaces.any}<Lazy load={loadSidebar} />{/if}
  <main bind:this={main} tabindex="-1">
    <div class="opening"><OpenProgress /></div>
    {#if view}
      <Lazy load={loadDrift} props={{ banner: true }} />
      <Lazy load={view.load} />
    {:else if restored}
      <Welcome />
    {/if}
  </main>
</div>
<DropTarget onfiles={open} />
<Notices />

<style>
  .app {
    --sidebar: 17.5rem;
    display: grid;
    grid-template: 'bar bar' auto 'side main' minmax(0, 1fr) / auto minmax(0, 1fr);
    height: 100dvh;
  }
  main {
    position: relative;
    display: flex;
    flex-direction: column;
    grid-area: main;
    overflow-y: auto;
    outline: none;
  }
  .opening:has(:global(*)) {
    width: 100%;
    max-width: 66rem;
    margin-inline: auto;
    padding: var(--space-4) var(--space-5) 0;
  }
  .skip {
    position: fixed;
    inset: var(--space-2) auto auto var(--space-2);
    z-index: 40;
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--surface);
  }
  .skip:not(:focus) {
    translate: 0 -200%;
  }
  @media (max-width: 900px) {
    .app {
      grid-template: 'bar' auto 'side' auto 'main' minmax(0, 1fr) / minmax(0, 1fr);
    }
    .open {
      padding-bottom: var(--bottom-bar);
    }
    .opening:has(:global(*)) {
      padding-inline: var(--space-3);
    }
  }
</style>
