<script lang="ts">
  import type { Result } from '../../lab/run/run.ts';
  import Badge from '../kit/Badge.svelte';

  let { result }: { result: Result } = $props();
  const { right, status, mistake, override } = $derived(result);
</script>

{#if right === null}
  <Badge tone="warning">Not scored</Badge>
{:else if right}
  <Badge tone="success">
    {status === 'refused' ? 'Rightly refused' : status === 'answered' ? 'Right' : 'Right, unsure'}
  </Badge>
{:else}
  <Badge>{mistake?.kind}</Badge>
  <Badge tone={status === 'answered' ? 'danger' : 'warning'}>
    {status === 'answered'
      ? 'Wrong, shown as sure'
      : status === 'uncertain'
        ? 'Wrong, unsure'
        : 'Not answered'}
  </Badge>
  {#if override}<Badge tone="info">You ruled it {override}</Badge>{/if}
{/if}
