<!-- Enter previews, and never confirms. Shift Enter starts a new line. -->
<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';
  import Button from '../kit/Button.svelte';
  import { changes } from './changes.svelte.ts';
  import { request } from './request.svelte.ts';

  let box: HTMLTextAreaElement;

  export function focus(): void {
    box.focus();
  }

  function submit(event: Event): void {
    event.preventDefault();
    void changes.preview();
  }
</script>

<form class="card" onsubmit={submit}>
  <textarea
    bind:this={box}
    bind:value={request.text}
    aria-label="Describe a change"
    placeholder="Say what to change, or type an INSERT, UPDATE or DELETE"
    spellcheck="false"
    enterkeyhint="go"
    readonly={changes.storing}
    oninput={() => changes.discard()}
    onkeydown={(event) => event.key === 'Enter' && !event.shiftKey && !event.isComposing && submit(event)}
  ></textarea>
  <div class="row foot">
    <p class="grow muted small">Nothing changes until you confirm the preview.</p>
    <Button
      type="submit"
      variant="primary"
      icon={Eye}
      disabled={request.text.trim() === '' || changes.storing}
    >
      Preview
    </Button>
  </div>
</form>

<style>
  form {
    padding: 0;
  }
  form:focus-within {
    border-color: var(--accent);
  }
  textarea {
    display: block;
    width: 100%;
    min-height: 4.5rem;
    max-height: 18rem;
    padding: var(--space-3) var(--space-4);
    border: 0;
    outline: none;
    background: none;
    font-size: var(--text-lg);
    field-sizing: content;
    resize: none;
  }
  .foot {
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-4);
    border-top: 1px solid var(--border);
  }
</style>
