<!-- The page's one file input, drawn as a button. -->
<script lang="ts" module>
  const id = 'open-files';

  export function pickFiles(): void {
    document.getElementById(id)?.click();
  }
</script>

<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import { opening } from '../files/opening.svelte.ts';

  let { onfiles }: { onfiles: (files: File[]) => void } = $props();

  function picked({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    onfiles([...(input.files ?? [])]);
    // Otherwise picking the same file again, once it is mended, would not count as a change.
    input.value = '';
  }
</script>

<label>
  <input
    {id}
    type="file"
    multiple
    class="visually-hidden"
    onclick={() => opening.expect()}
    onchange={picked}
  />
  <FolderOpen size={16} />
  <span>Open files</span>
</label>

<style>
  label {
    position: relative;
    display: flex;
    align-items: center;
    gap: 0.4rem;
    height: 2rem;
    padding-inline: var(--space-3);
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    box-shadow: var(--shadow);
    font-size: var(--text-sm);
    font-weight: 500;
    cursor: pointer;
  }
  label:hover {
    background: var(--surface-hover);
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: 1px;
  }
  @media (max-width: 720px) {
    label {
      padding-inline: 7px;
    }
    span {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
  }
</style>
