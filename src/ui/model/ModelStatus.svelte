<!-- The progress of a model that is loading, or why it failed. -->
<script lang="ts">
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import Progress from '../kit/Progress.svelte';
  import { models, sizeText } from './models.svelte.ts';

  const { progress, offer } = $derived(models);
  const downloading = $derived(progress?.phase === 'downloading');
  const detail = $derived(
    downloading && offer
      ? `${sizeText((progress?.share ?? 0) * offer.downloadMb)} of about ${sizeText(offer.downloadMb)}`
      : undefined,
  );
</script>

{#if progress}
  <Progress
    label="{downloading ? 'Downloading' : 'Starting'} {offer?.name ?? 'the model'}"
    value={progress.share}
    {detail}
    oncancel={() => models.stop()}
  />
{:else if models.failure}
  <Notice tone="danger" title="The model is not running">
    <p>{models.failure}</p>
    <p>The built-in planner still answers.</p>
    {#snippet actions()}
      <Button size="small" onclick={() => models.retry()}>Try again</Button>
      <Button size="small" variant="ghost" onclick={() => models.stop()}>Dismiss</Button>
    {/snippet}
  </Notice>
{/if}
