<script lang="ts">
  import Button from '../kit/Button.svelte';
  import { notices } from '../state/notices.svelte.ts';
  import { project } from './project.svelte.ts';

  /** A small model's whole prompt is about 16,000 characters, and the schema needs most of it. */
  const ADVISED_LENGTH = 1500;

  const saved = $derived(project.knowledge.instructions);
  let text = $derived(saved);

  async function save(): Promise<void> {
    if (text.trim() === saved) return;
    const change = { remove: { instructions: saved }, add: { instructions: text } };
    if (await project.change(change)) notices.info('The instructions are saved.');
  }
</script>

<label class="stack">
  <span class="muted">
    A few sentences that a model reads before every question. The built-in planner does not read them.
  </span>
  <textarea
    aria-label="Instructions"
    rows="8"
    placeholder="Amounts are in cents. Leave out test accounts unless they are asked for."
    bind:value={text}
    onblur={save}></textarea>
</label>
<div class="row">
  <p class="grow muted small">
    {#if text.length > ADVISED_LENGTH}These {text.length} characters leave a small model little room for the schema.
      Keep to about {ADVISED_LENGTH}.{/if}
  </p>
  <Button variant="primary" disabled={text.trim() === saved} onclick={save}>Save</Button>
</div>
