<!-- Saves the knowledge with its scorecard. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import type { Release } from '../../runtime/release.ts';
  import type { Overview } from '../../session/lab-benchmark.ts';
  import { workspaces } from '../files/workspaces.svelte.ts';
  import { counted } from '../grid/format.ts';
  import Button from '../kit/Button.svelte';
  import { copyText } from '../kit/copy-text.ts';
  import Notice from '../kit/Notice.svelte';
  import { fileStem, saveFile } from '../kit/save-file.ts';
  import { releaseLink } from '../release/link.ts';
  import Scorecard from '../release/Scorecard.svelte';
  import { engine } from '../state/engine.ts';
  import { notices } from '../state/notices.svelte.ts';
  import OpenRelease from './OpenRelease.svelte';

  let { overview }: { overview: Overview } = $props();

  let name = $state(workspaces.name);
  let withBoards = $state(true);
  let boardCount = $state(0);
  let preview = $state.raw<{ release: Release; values: readonly string[] }>();

  const fileName = $derived(`${fileStem(name)}.release.json`);
  const link = $derived(releaseLink(fileName, workspaces.fileNames));

  $effect(() => {
    const shown = overview;
    void notices.attempt('The release could not be made', async () => {
      const [release, values] = await Promise.all([
        engine.publish.make('Preview', true),
        engine.publish.quotedValues(withBoards),
      ]);
      if (shown !== overview) return;
      [preview, boardCount] = [{ release, values }, release.boards?.length ?? 0];
    });
  });

  function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    return notices.attempt('The release was not saved', async () => {
      const text = JSON.stringify(await engine.publish.make(name.trim(), withBoards), null, 2);
      saveFile(fileName, new Blob([`${text}\n`], { type: 'application/json' }));
    });
  }
</script>

<div class="row">
  <p class="intro muted">
    A release is one JSON file: your knowledge and the score that it earned, with no rows and no benchmark.
    Only runs under today’s conditions count.
  </p>
  <OpenRelease />
</div>

{#if preview}
  <Scorecard release={preview.release} />
  {#if !preview.release.scorecard.test}
    <Notice tone="warning" title="No held-out score">
      The test split has not been scored with today’s knowledge, model, data and questions. Score it first, or
      the release says so.
    </Notice>
  {/if}
  {#if preview.values.length > 0}
    <Notice tone="warning" title="It quotes these values, which leave with the file">
      {preview.values.join(', ')}
    </Notice>
  {/if}
{/if}

<section class="card stack">
  <form class="row" onsubmit={save}>
    <label class="field grow">
      Name of the release
      <input required maxlength="200" pattern=".*\S.*" bind:value={name} />
    </label>
    <Button variant="primary" type="submit" icon={Download}>Save the release</Button>
  </form>
  {#if boardCount > 0}
    <label class="row small">
      <input type="checkbox" bind:checked={withBoards} />Include {counted(boardCount, 'board')}, to run on the
      same data
    </label>
  {/if}
  <p class="small muted">
    Put it and the data beside this site’s index.html, and this link opens an ask-only page for colleagues.
    Anyone who can open the link can download the data.
  </p>
  <div class="row">
    <code class="code grow">{link}</code>
    <Button variant="ghost" icon={Copy} label="Copy the link" onclick={() => copyText(link, 'the link')} />
  </div>
</section>

<style>
  .intro {
    flex: 1 1 22rem;
  }
  form {
    align-items: end;
  }
</style>
