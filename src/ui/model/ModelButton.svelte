<!-- The top bar's view of the model. It opens the panel, and brings back the model of the last visit. -->
<script lang="ts">
  import Cpu from '@lucide/svelte/icons/cpu';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { onMount } from 'svelte';
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import { notices } from '../state/notices.svelte.ts';
  import { openData } from '../state/open-data.svelte.ts';
  import ModelPanel from './ModelPanel.svelte';
  import { models } from './models.svelte.ts';

  let open = $state(false);

  const label = $derived.by(() => {
    const { progress, failure } = models;
    if (failure) return 'Model failed';
    if (!progress) return openData.modelName ? 'Model on' : 'Add a model';
    const percent = Math.round((progress.share ?? 0) * 100);
    return progress.phase === 'downloading' ? `Model ${percent}%` : 'Model starting';
  });

  onMount(() => void notices.attempt('The model could not be restored', () => models.restore()));
</script>

<Button
  variant="ghost"
  icon={models.failure ? TriangleAlert : Cpu}
  collapse
  {label}
  onclick={() => (open = true)}
>
  {label}
</Button>

<Dialog bind:open title="Local model">
  <ModelPanel />
</Dialog>
