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
    <Badge icon={CloudDownload}>
      <span>Saving <span class="purpose">for offline</span></span>
      <!-- As a progress bar, so that a screen reader does not read out every step. -->
      <span
        class="percent"
        role="progressbar"
        aria-live="off"
        aria-label="Saved for offline"
        aria-valuenow={offline.percent}
      >
        {offline.percent}%
      </span>
    </Badge>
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

<style>
  .percent {
    min-width: 2.2em;
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
  @media (max-width: 440px) {
    .purpose {
      display: none;
    }
  }
</style>
