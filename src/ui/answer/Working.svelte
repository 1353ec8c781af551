<!-- Progress with Cancel, held back for a moment so that a quick edit does not make the answer jump. -->
<script lang="ts">
  import Progress from '../kit/Progress.svelte';

  let { label, oncancel }: { label: string; oncancel: () => void } = $props();
  let slow = $state(false);

  $effect(() => {
    const timer = setTimeout(() => (slow = true), 200);
    return () => clearTimeout(timer);
  });
</script>

{#if slow}<Progress {label} {oncancel} />{/if}
