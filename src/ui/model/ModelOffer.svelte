<!-- Under an answer that the built-in planner was unsure of: one click fetches a model. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Button from '../kit/Button.svelte';
  import ModelStatus from './ModelStatus.svelte';
  import { models, sizeText } from './models.svelte.ts';

  const offer = $derived(models.recommended);
</script>

{#if models.choice}
  <ModelStatus />
{:else if offer}
  {const stored = $derived(models.stored.includes(offer.id))}
  <div class="row small">
    <Button size="small" icon={Download} onclick={() => models.load({ kind: 'offer', id: offer.id })}>
      {stored ? 'Start the local model' : `Get a local model (${sizeText(offer.downloadMb)})`}
    </Button>
    <span class="muted">It gives a second opinion when you ask again. Your data stays in this tab.</span>
  </div>
{/if}
