<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { onMount } from 'svelte';
  import { probeGpu, type Gpu } from '../../models/offers.ts';
  import {
    checkDrift,
    checkGpu,
    checkModels,
    checkOffline,
    checkStorage,
    type HealthAction,
  } from '../../project/health.ts';
  import type { HealthReport } from '../../session/health.ts';
  import StorageDialog from '../files/StorageDialog.svelte';
  import { storage } from '../files/storage.svelte.ts';
  import { workspaces } from '../files/workspaces.svelte.ts';
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import { project } from '../knowledge/project.svelte.ts';
  import ModelPanel from '../model/ModelPanel.svelte';
  import { models } from '../model/models.svelte.ts';
  import { route } from '../shell/route.svelte.ts';
  import { engine } from '../state/engine.ts';
  import { messageOf, notices } from '../state/notices.svelte.ts';
  import { offline } from '../state/offline.svelte.ts';
  import { openData } from '../state/open-data.svelte.ts';
  import DriftNotice from './DriftNotice.svelte';
  import Records from './Records.svelte';

  let { onleave }: { onleave: () => void } = $props();

  const looks = {
    ok: { icon: CircleCheck, word: 'Fine' },
    note: { icon: Info, word: 'Note' },
    warning: { icon: TriangleAlert, word: 'Needs a look' },
  };

  let gpu = $state.raw<Gpu>();
  let report = $state.raw<HealthReport>();
  let reportFailure = $state<string | null>(null);
  let persistent = $state(false);
  let wasRefused = $state(false);
  let showsModels = $state(false);
  let showsStorage = $state(false);

  const actions: Record<HealthAction, { label: string; run: () => unknown }> = {
    models: { label: 'Choose a model', run: () => (showsModels = true) },
    'retry-model': { label: 'Try again', run: () => models.retry() },
    storage: { label: 'Manage storage', run: () => (showsStorage = true) },
    persist: { label: 'Ask to keep it', run: persist },
    'save-offline': { label: 'Save it again', run: () => offline.save() },
    update: { label: 'Reload', run: () => offline.update() },
    knowledge: { label: 'Open Knowledge', run: showKnowledge },
  };

  const storageFailure = $derived(
    project.failure ??
      report?.log.failure ??
      reportFailure ??
      (workspaces.unsaved.length > 0 ? 'An open file could not be saved in this browser.' : null),
  );
  const storedModels = $derived(models.menu?.offers.filter(({ id }) => models.stored.includes(id)) ?? []);
  const checks = $derived([
    ...(gpu ? [checkGpu(gpu)] : []),
    checkModels({
      stored: storedModels.map(({ name }) => name),
      inUse: openData.modelName,
      failure: models.failure,
    }),
    checkStorage({ estimate: storage.estimate, persistent, failure: storageFailure }),
    checkOffline(offline.status, offline.updateWaits),
    ...(openData.catalog ? [checkDrift(project)] : []),
  ]);

  onMount(() => {
    if (openData.catalog) {
      engine.health.report().then(
        (made) => (report = made),
        (error: unknown) => (reportFailure = messageOf(error)),
      );
    }
    void notices.attempt('A health check failed', async () => {
      gpu = await probeGpu();
      persistent = (await navigator.storage?.persisted()) ?? false;
      await Promise.all([models.survey(), storage.measure()]);
    });
  });

  async function persist(): Promise<void> {
    storage.persistent = persistent = (await navigator.storage?.persist()) ?? false;
    wasRefused = !persistent;
  }

  function showKnowledge(): void {
    route.go('knowledge');
    onleave();
  }
</script>

<ul class="plain-list" aria-label="Checks">
  {#each checks as { title, status, detail, fix, action } (title)}
    {const look = $derived(looks[status])}
    <li>
      <span class={status} role="img" aria-label={look.word}><look.icon size={18} /></span>
      <div class="row grow">
        <div class="text">
          <h3>{title}</h3>
          <p class="small">{detail}</p>
          {#if fix}<p class="muted small">{fix}</p>{/if}
          {#if action === 'persist' && wasRefused}<p class="small" role="status">
              The browser said no this time.
            </p>{/if}
        </div>
        {#if action}<Button size="small" onclick={actions[action].run}>{actions[action].label}</Button>{/if}
      </div>
    </li>
  {/each}
</ul>
<DriftNotice />
{#if report}<Records {report} />{/if}

<Dialog bind:open={showsModels} title="Local model"><ModelPanel /></Dialog>
<StorageDialog bind:open={showsStorage} />

<style>
  li {
    display: flex;
    gap: var(--space-3);
    padding-block: var(--space-3);
    border-bottom: 1px solid var(--border);
  }

  .text {
    flex: 1 1 16rem;
    overflow-wrap: anywhere;
  }

  .ok {
    color: var(--success);
  }

  .note {
    color: var(--text-muted);
  }

  .warning {
    color: var(--warning);
  }
</style>
