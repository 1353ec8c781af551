<!-- A GGUF file of the user's, or a server on their machine. -->
<script lang="ts">
  import Button from '../kit/Button.svelte';
  import { models } from './models.svelte.ts';

  const server = models.choice?.kind === 'endpoint' ? models.choice : undefined;
  let url = $state(server?.url ?? 'http://127.0.0.1:8080/v1');
  let name = $state(server?.name ?? '');

  function useFile({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const file = input.files?.[0];
    if (file) void models.load({ kind: 'file', file });
    input.value = '';
  }

  function connect(event: SubmitEvent): void {
    event.preventDefault();
    void models.load({ kind: 'endpoint', url: url.trim(), name: name.trim() || undefined });
  }
</script>

<details open={Boolean(server)}>
  <summary>Use your own model</summary>
  <div class="stack">
    <label class="field">
      GGUF file, up to 2 GB
      <input type="file" accept=".gguf" onchange={useFile} />
    </label>
    <form class="stack" onsubmit={connect}>
      <label class="field">
        Server on this machine (llama-server, Ollama)
        <input bind:value={url} required spellcheck="false" />
      </label>
      <label class="field">
        Model name, if it serves several
        <input bind:value={name} spellcheck="false" />
      </label>
      <div class="row">
        <Button type="submit">Connect</Button>
        <span class="small muted grow">
          It is sent your questions, names of tables and columns, and some values.
        </span>
      </div>
    </form>
  </div>
</details>

<style>
  details > .stack {
    padding-top: var(--space-3);
  }
</style>
