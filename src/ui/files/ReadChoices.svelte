<!-- The other ways to read a file that a finding offers. A click reads it again, and is kept with the file. -->
<script lang="ts">
  import type { ReadChoice } from '../../engine/ports.ts';
  import Button from '../kit/Button.svelte';
  import { notices } from '../state/notices.svelte.ts';
  import { wasCancelled } from './opening.svelte.ts';
  import { workspaces } from './workspaces.svelte.ts';

  let { choices = [], onchosen }: { choices?: readonly ReadChoice[]; onchosen?: () => void } = $props();
  const offered = $derived(
    choices.filter(({ files }) => files.every((file) => workspaces.fileNames.includes(file))),
  );

  async function choose(choice: ReadChoice): Promise<void> {
    // Reading the file again takes this component off the page.
    const done = onchosen;
    try {
      await workspaces.choose(choice);
      done?.();
    } catch (error) {
      if (!wasCancelled(error)) notices.error('The file cannot be read so, and stays as it was', error);
    }
  }
</script>

{#each offered as choice (choice.label)}
  <Button size="small" disabled={workspaces.busy} onclick={() => choose(choice)}>{choice.label}</Button>
{/each}
