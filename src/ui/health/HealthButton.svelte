<script lang="ts">
  import HeartPulse from '@lucide/svelte/icons/heart-pulse';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import { project } from '../knowledge/project.svelte.ts';

  const loadPanel = () => import('./HealthPanel.svelte');
  const needsLook = $derived(project.broken.length + project.drift.length > 0 || project.failure !== null);
  let open = $state(false);
</script>

<Button
  variant="ghost"
  icon={needsLook ? TriangleAlert : HeartPulse}
  label={needsLook ? 'Health: needs a look' : 'Health'}
  onclick={() => (open = true)}
/>

<Dialog bind:open title="Health" wide>
  <Lazy load={loadPanel} props={{ onleave: () => (open = false) }} />
</Dialog>
