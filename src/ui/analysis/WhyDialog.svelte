<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Why from './Why.svelte';

  let { onclose, ...asked }: Omit<ComponentProps<typeof Why>, 'onleave'> & { onclose: () => void } = $props();
  let open = $state(true);
</script>

<Dialog bind:open wide title="Why did it change?" {onclose}>
  <Why {...asked} onleave={() => (open = false)} />
</Dialog>
