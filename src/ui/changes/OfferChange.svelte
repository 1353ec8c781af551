<!-- Under a refusal to write: takes the same words to the view that can. -->
<script lang="ts">
  import PencilLine from '@lucide/svelte/icons/pencil-line';
  import Button from '../kit/Button.svelte';
  import { route } from '../shell/route.svelte.ts';
  import { openData } from '../state/open-data.svelte.ts';
  import { request } from './request.svelte.ts';

  let { text, reason }: { text: string; reason: string | null } = $props();

  function open(): void {
    request.text = text;
    route.go('changes');
  }
</script>

{#if openData.dialect === 'sqlite' && /asks to change the data|data is read-only/.test(reason ?? '')}
  <div><Button size="small" icon={PencilLine} onclick={open}>Open in Changes</Button></div>
{/if}
