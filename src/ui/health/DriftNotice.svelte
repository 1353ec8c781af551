<!-- How the tables changed when a newer file was opened, and what of the knowledge that broke. -->
<script lang="ts">
  import { counted } from '../grid/format.ts';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { project } from '../knowledge/project.svelte.ts';
  import { route } from '../shell/route.svelte.ts';
  import { engine } from '../state/engine.ts';
  import { notices } from '../state/notices.svelte.ts';

  /** As a `banner` it stands above a view, with that view's margins. */
  let { banner = false }: { banner?: boolean } = $props();

  const FIRST = 4;
  const messages = $derived(project.drift.map(({ message }) => message));
  const offersRepair = $derived(banner && project.broken.length > 0 && route.view !== 'knowledge');
</script>

{#snippet list(items: readonly string[])}
  <ul>
    {#each items as item, at (at)}<li>{item}</li>{/each}
  </ul>
{/snippet}

{#snippet shortList(items: readonly string[])}
  {@render list(items.slice(0, FIRST))}
  {#if items.length > FIRST}
    <details><summary>{items.length - FIRST} more</summary>{@render list(items.slice(FIRST))}</details>
  {/if}
{/snippet}

{#if messages.length > 0}
  <section class={{ view: banner }} aria-label="Drift">
    <Notice tone={project.broken.length > 0 ? 'warning' : 'info'} title="The tables have changed">
      {@render shortList(messages)}
      {#if offersRepair || (!banner && project.broken.length > 0)}
        <p class="broke">
          This broke {counted(project.broken.length, 'thing')} that you taught. The rest still holds.
        </p>
        {@render shortList(project.broken.map(({ label, reason }) => `${label}: ${reason}`))}
      {/if}
      {#snippet actions()}
        {#if offersRepair}<Button size="small" onclick={() => route.go('knowledge')}>Mend</Button>{/if}
        <Button
          size="small"
          onclick={() => notices.attempt('That was not saved', () => engine.health.acceptDrift())}
        >
          Accept the changes
        </Button>
      {/snippet}
    </Notice>
  </section>
{/if}

<style>
  section.view {
    padding-bottom: 0;
  }

  ul {
    margin: 0;
    padding-inline-start: var(--space-4);
    overflow-wrap: anywhere;
  }

  .broke {
    margin-top: var(--space-2);
    font-weight: 600;
  }
</style>
