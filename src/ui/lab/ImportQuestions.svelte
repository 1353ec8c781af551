<script lang="ts">
  import Upload from '@lucide/svelte/icons/upload';
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import { importFiles } from './benchmark.ts';
  import { lab } from './lab.svelte.ts';

  const uid = $props.id();
  let open = $state(false);

  function start(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const chosen = (field: string): File[] => new FormData(event.currentTarget).getAll(field) as File[];
    // A folder of databases often holds other JSON files, such as Spider's tables.json.
    const databases = chosen('databases').filter(({ name }) => !/\.(json|ya?ml)$/i.test(name));
    lab.propose({ title: 'Import questions', work: importFiles([...chosen('questions'), ...databases]) });
    open = false;
  }
</script>

<Button icon={Upload} disabled={!!lab.job} onclick={() => (open = true)}>Import questions</Button>

<Dialog bind:open title="Import questions">
  <form id={uid} class="stack" onsubmit={start}>
    <p class="muted">
      Each gold query is run first, and a question whose gold fails is left out. Questions in a file named
      dev.yaml or test.yaml keep that split.
    </p>
    <label class="field">
      Question files (YAML or JSON)
      <input type="file" name="questions" accept=".json,.yaml,.yml" multiple required />
    </label>
    <details>
      <summary class="small">The questions are about other databases than the open data</summary>
      <div class="stack">
        <label class="field">
          SQLite files, each named as its db_id
          <input type="file" name="databases" accept=".sqlite,.sqlite3,.db" multiple />
        </label>
        <label class="field">
          Or the folder that holds them
          <input type="file" name="databases" webkitdirectory />
        </label>
      </div>
    </details>
  </form>
  {#snippet footer()}
    <Button onclick={() => (open = false)}>Cancel</Button>
    <Button variant="primary" type="submit" form={uid}>Import</Button>
  {/snippet}
</Dialog>

<style>
  details > div {
    margin-top: var(--space-3);
  }
</style>
