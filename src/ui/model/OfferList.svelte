<!-- What can be downloaded, with its size, and what already is. -->
<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import { embedderOffer } from '../../models/offers.ts';
  import Badge from '../kit/Badge.svelte';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { notices } from '../state/notices.svelte.ts';
  import { models, sizeText } from './models.svelte.ts';

  let addingEmbedder = $state(false);

  async function addEmbedder(): Promise<void> {
    addingEmbedder = true;
    await models.addEmbedder();
    addingEmbedder = false;
  }
</script>

{#snippet remove(id: string, name: string)}
  <Button
    size="small"
    variant="ghost"
    icon={Trash}
    label="Delete {name}"
    onclick={() => notices.attempt('The files could not be deleted', () => models.delete(id))}
  />
{/snippet}

{#if models.menu?.remark}<Notice><p>{models.menu.remark}</p></Notice>{/if}

<ul class="plain-list" aria-label="Models">
  {#each models.menu?.offers ?? [] as offer (offer.id)}
    {const stored = $derived(models.stored.includes(offer.id))}
    {const recommended = $derived(offer.id === models.menu?.recommended)}
    <li class="row">
      <div class="grow">
        <p>
          {offer.name}
          {#if recommended}<Badge tone="info">Recommended</Badge>{/if}
        </p>
        <p class="small muted">
          {offer.note}. Needs {sizeText(offer.memoryMb)} of memory, on the {offer.url ? 'processor' : 'GPU'}.
        </p>
      </div>
      {#if models.offer?.id !== offer.id}
        <Button
          size="small"
          variant={recommended ? 'primary' : 'secondary'}
          onclick={() => models.load({ kind: 'offer', id: offer.id })}
        >
          {stored ? 'Use' : `Download ${sizeText(offer.downloadMb)}`}
        </Button>
      {/if}
      {#if stored}{@render remove(offer.id, offer.name)}{/if}
    </li>
  {/each}
  <li class="row">
    <div class="grow">
      <p>Encoder for large schemas</p>
      <p class="small muted">Finds tables by meaning, when they do not all fit in a model's prompt.</p>
    </div>
    {#if models.stored.includes(embedderOffer.id)}
      {@render remove(embedderOffer.id, 'the encoder')}
    {:else}
      <Button size="small" disabled={addingEmbedder} onclick={addEmbedder}>
        {addingEmbedder ? 'Downloading' : 'Download'}
        {sizeText(embedderOffer.downloadMb)}
      </Button>
    {/if}
  </li>
</ul>

<style>
  li {
    padding: var(--space-2) 0;
    border-bottom: 1px solid var(--border);
  }
</style>
