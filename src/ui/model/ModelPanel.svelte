<script lang="ts">
  import type { Effort } from '../../engine/planners/llm/settings.ts';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { openData } from '../state/open-data.svelte.ts';
  import ModelStatus from './ModelStatus.svelte';
  import OfferList from './OfferList.svelte';
  import OwnModel from './OwnModel.svelte';
  import Techniques from './Techniques.svelte';
  import { models } from './models.svelte.ts';

  const efforts: readonly { effort: Effort; label: string; note: string }[] = [
    { effort: 'fast', label: 'Fast', note: 'One proposal.' },
    { effort: 'balanced', label: 'Balanced', note: 'Also one retry, and what an unknown word means.' },
    { effort: 'thorough', label: 'Thorough', note: 'Also judges close calls, and draws further votes.' },
  ];
</script>

<p class="muted">
  The built-in planner needs no model. A model takes on harder questions and checks its answers. It is
  downloaded once, and then runs on this machine, offline too.
</p>

<ModelStatus />
{#if openData.modelName && !models.progress}
  <Notice tone="success" title="{openData.modelName} is ready">
    {#snippet actions()}
      <Button size="small" onclick={() => models.stop()}>Turn off</Button>
    {/snippet}
  </Notice>
{/if}

<OfferList />

<fieldset>
  <legend class="eyebrow">Effort</legend>
  {#each efforts as { effort, label, note } (effort)}
    <label class="effort small">
      <input
        type="radio"
        name="effort"
        checked={models.effort === effort}
        onchange={() => models.setEffort(effort)}
      />
      <span>{label} <span class="muted">{note}</span></span>
    </label>
  {/each}
</fieldset>

<OwnModel />
{#if openData.modelName}<Techniques modelName={openData.modelName} />{/if}

<style>
  .effort {
    display: flex;
    align-items: baseline;
    gap: var(--space-2);
    padding-top: var(--space-2);
  }
</style>
