<!-- Long work on files, and a file that needs a setting before it can open. -->
<script lang="ts">
  import Button from '../kit/Button.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import Notice from '../kit/Notice.svelte';
  import Progress from '../kit/Progress.svelte';
  import { opening } from './opening.svelte.ts';
  import { workspaces } from './workspaces.svelte.ts';

  const loadDialog = () => import('./ReadDialog.svelte');
  let configuring = $state<string>();
</script>

{#if opening.progress}
  <div class="work">
    <Progress
      label={opening.progress.label}
      value={opening.progress.share}
      oncancel={opening.cancellable ? () => opening.cancel() : undefined}
    />
  </div>
{:else if workspaces.rejected}
  <div>
    <Notice tone="danger" title="Could not open the file">
      <p>{workspaces.rejected.reason}</p>
      {#snippet actions()}
        <Button size="small" onclick={() => (configuring = workspaces.rejected?.name)}>
          Change how it is read
        </Button>
        <Button size="small" variant="ghost" onclick={() => (workspaces.rejected = null)}>Dismiss</Button>
      {/snippet}
    </Notice>
  </div>
{/if}
{#if configuring}
  <Lazy load={loadDialog} props={{ name: configuring, onclose: () => (configuring = undefined) }} />
{/if}

<style>
  /* Work that ends at once should not flash. */
  .work {
    animation: appear 0s 150ms backwards;
  }

  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
