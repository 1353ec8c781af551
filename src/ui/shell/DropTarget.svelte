<!-- Makes the whole window take dropped files. -->
<script lang="ts">
  import { opening } from '../files/opening.svelte.ts';
  import { notices } from '../state/notices.svelte.ts';

  let { onfiles }: { onfiles: (files: File[]) => void } = $props();

  // Entering a child fires before leaving its parent, so only a count tells when the drag has left the window.
  let depth = $state(0);

  function holdsFiles(event: DragEvent): boolean {
    return event.dataTransfer?.types.includes('Files') ?? false;
  }

  function ondragenter(event: DragEvent): void {
    if (holdsFiles(event) && depth++ === 0) opening.expect();
  }

  function ondrop(event: DragEvent): void {
    depth = 0;
    // A view with a drop zone of its own has already taken the files.
    if (!holdsFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    // The items are gone once the event has passed.
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === 'file');
    const entries = items.map((item) => item.webkitGetAsEntry());
    const folders = entries.filter((entry) => entry?.isDirectory) as FileSystemDirectoryEntry[];
    const files = items.flatMap((item, at) => (entries[at]?.isDirectory ? [] : (item.getAsFile() ?? [])));
    void notices.attempt('Could not open the folder', async () => {
      for (const folder of folders)
        files.push(...(await (await import('./dropped-files.ts')).filesOfFolder(folder)));
      onfiles(files);
    });
  }
</script>

<svelte:window
  {ondragenter}
  ondragleave={() => (depth = Math.max(0, depth - 1))}
  ondragover={(event) => holdsFiles(event) && event.preventDefault()}
  {ondrop}
/>

{#if depth > 0}<div>Drop to open. Nothing is uploaded.</div>{/if}

<style>
  div {
    position: fixed;
    inset: var(--space-2);
    z-index: 30;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: var(--radius-lg);
    background: color-mix(in srgb, var(--accent-soft) 92%, transparent);
    color: var(--accent);
    font-size: var(--text-xl);
    font-weight: 600;
    pointer-events: none;
  }
</style>
