<!-- Shows a release file and how it fits the open data, before its knowledge is taken. -->
<script lang="ts">
  import Upload from '@lucide/svelte/icons/upload';
  import { isEmpty } from '../../engine/knowledge/knowledge.ts';
  import type { Release } from '../../runtime/release.ts';
  import { workspaces } from '../files/workspaces.svelte.ts';
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Notice from '../kit/Notice.svelte';
  import { project } from '../knowledge/project.svelte.ts';
  import { readRelease } from '../release/link.ts';
  import Scorecard from '../release/Scorecard.svelte';
  import { engine } from '../state/engine.ts';
  import { notices } from '../state/notices.svelte.ts';

  let input: HTMLInputElement;
  let open = $state(false);
  let chosen = $state.raw<{ release: Release; warnings: readonly string[] }>();

  function choose(): void {
    const file = input.files?.[0];
    input.value = '';
    if (!file) return;
    void notices.attempt('The release could not be opened', async () => {
      const release = await readRelease(file);
      chosen = { release, warnings: await engine.release.warnings(release) };
      open = true;
    });
  }

  function adopt(): void {
    const release = chosen?.release;
    open = false;
    if (!release) return;
    void notices.attempt('The knowledge was not changed', async () => {
      await engine.release.adopt(release);
      await workspaces.adoptSettings(release.readSettings ?? {});
      notices.info(`The knowledge is now that of ${release.name}.`);
    });
  }
</script>

<input bind:this={input} type="file" accept=".json" aria-label="Release file" hidden onchange={choose} />
<Button icon={Upload} onclick={() => input.click()}>Open a release</Button>

<Dialog bind:open wide title={chosen?.release.name ?? ''}>
  {#if chosen}
    <Scorecard release={chosen.release} />
    {#each chosen.warnings as warning, at (at)}<Notice tone="warning">{warning}</Notice>{/each}
    {#if chosen.release.boards}
      <p>Its boards are added to yours: {chosen.release.boards.map(({ title }) => title).join(', ')}.</p>
    {/if}
    {#if !isEmpty(project.knowledge)}
      <p class="muted">
        Its knowledge would replace this workspace’s. To keep yours, export the project first.
      </p>
    {/if}
  {/if}
  {#snippet footer()}
    <Button onclick={() => (open = false)}>Cancel</Button>
    <Button variant={isEmpty(project.knowledge) ? 'primary' : 'danger'} onclick={adopt}>
      Use its knowledge
    </Button>
  {/snippet}
</Dialog>
