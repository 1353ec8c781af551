<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import type { ExportReview } from '../../session/project-files.ts';
  import { workspaces } from '../files/workspaces.svelte.ts';
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import { fileStem, saveFile } from '../kit/save-file.ts';
  import { engine } from '../state/engine.ts';
  import { notices } from '../state/notices.svelte.ts';

  let open = $state(false);
  let review = $state.raw<ExportReview>({ quotings: [], benchmarkValues: null, boards: [] });
  let included = $state<boolean[]>([]);
  let boardIds = $state<string[]>([]);
  let withBenchmarks = $state(true);

  function begin(): Promise<void> {
    return notices.attempt('The project could not be exported', async () => {
      review = await engine.projectFiles.reviewExport();
      included = review.quotings.map(() => true);
      boardIds = review.boards.map(({ id }) => id);
      open = true;
    });
  }

  function save(): Promise<void> {
    const leftOut = review.quotings.filter((_, at) => !included[at]).map(({ part }) => part);
    open = false;
    return notices.attempt('The project could not be exported', async () => {
      const zip = await engine.projectFiles.export(workspaces.name, leftOut, withBenchmarks, [...boardIds]);
      saveFile(`${fileStem(workspaces.name)}-project.zip`, zip);
    });
  }
</script>

{#snippet entry(label: string, values: readonly string[])}
  <span class="grow">
    {label}
    <span class="row">
      {#each values as value (value)}<code>{value}</code>{/each}
    </span>
  </span>
{/snippet}

<Button icon={Download} onclick={begin}>Export project</Button>

<Dialog bind:open title="Export the project">
  <p>A zip of plain text files: table and column names, and what you have written. It holds no rows.</p>
  {#if review.quotings.length > 0 || review.benchmarkValues || review.boards.length > 0}
    <p>Look over the values that these quote, and untick any that must not leave this machine.</p>
    <ul class="plain-list stack" aria-label="Values in the export">
      {#each review.quotings as { label, values }, at (at)}
        <li>
          <label><input type="checkbox" bind:checked={included[at]} />{@render entry(label, values)}</label>
        </li>
      {/each}
      {#each review.boards as { id, title, values } (id)}
        <li>
          <label>
            <input type="checkbox" value={id} bind:group={boardIds} />{@render entry(
              `The board “${title}”`,
              values,
            )}
          </label>
        </li>
      {/each}
      {#if review.benchmarkValues}
        <li>
          <label>
            <input type="checkbox" bind:checked={withBenchmarks} />
            {@render entry(
              'The benchmarks, with the questions and SQL of both splits',
              review.benchmarkValues,
            )}
          </label>
        </li>
      {/if}
    </ul>
  {:else}
    <p class="muted">No value from the data was found in it.</p>
  {/if}
  {#snippet footer()}
    <Button onclick={() => (open = false)}>Cancel</Button>
    <Button variant="primary" onclick={save}>Save the zip</Button>
  {/snippet}
</Dialog>

<style>
  label {
    display: flex;
    align-items: baseline;
    gap: var(--space-2);
    overflow-wrap: anywhere;
  }

  code {
    padding-inline: var(--space-1);
    border-radius: var(--radius-sm);
    background: var(--warning-soft);
  }
</style>
