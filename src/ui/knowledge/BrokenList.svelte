<!-- The knowledge that does not fit the open data. -->
<script lang="ts">
  import type { Broken } from '../../engine/knowledge/apply.ts';
  import type { Item } from '../../engine/knowledge/knowledge.ts';
  import { itemKey } from '../../engine/knowledge/merge.ts';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { href } from '../shell/route.svelte.ts';
  import { project } from './project.svelte.ts';

  function remove({ section, key, label }: Broken): void {
    const items: readonly Item[] = project.knowledge[section];
    void project.delete(label, { [section]: items.filter((item) => itemKey(section, item) === key) });
  }
</script>

{#if project.broken.length > 0}
  <Notice tone="warning" title="These do not fit the open data. They are kept, and not used.">
    <ul class="plain-list stack" aria-label="What broke">
      {#each project.broken as broken (broken.section + broken.key)}
        <li class="row">
          <span class="grow">
            <a href={href('knowledge', broken.section)}>{broken.label}</a>: {broken.reason}
          </span>
          <Button size="small" aria-label="Delete: {broken.label}" onclick={() => remove(broken)}>
            Delete
          </Button>
        </li>
      {/each}
    </ul>
  </Notice>
{/if}

<style>
  ul {
    --gap: var(--space-1);
    max-height: 14rem;
    margin-top: var(--space-2);
    overflow-y: auto;
    overflow-wrap: anywhere;
  }

  a {
    color: inherit;
  }
</style>
