<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CloudDownload from '@lucide/svelte/icons/cloud-download';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import Badge from '../kit/Badge.svelte';
  import Button from '../kit/Button.svelte';
  import { offline } from '../state/offline.svelte.ts';
</script>

<div class="row" role="status">
  {#if offline.updateWaits}
    <Button size="small" onclick={() => offline.update()}>Reload to update</Button>
  {:else if offline.status === 'ready'}
    <Badge tone="success" icon={CircleCheck} title="This site now works without a connection">
      Ready offline
    </Badge>
  {:else if offline.status === 'saving'}
    <Badge icon={CloudDownload}>Saving for offline</Badge>
  {:else if offline.status === 'failed'}
    <Button
      size="small"
      icon={TriangleAlert}
      title="The site was not saved for offline use: the connection broke, or the browser's storage is full"
      onclick={() => offline.save()}
    >
      Retry offline copy
    </Button>
  {/if}
</div>
