<!-- One section of the knowledge: its items as cards, and the dialog that adds or edits one. -->
<script lang="ts" generics="Of extends Section">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash';
  import type { Snippet } from 'svelte';
  import type { Item, Section } from '../../engine/knowledge/knowledge.ts';
  import { labelOf } from '../../engine/knowledge/labels.ts';
  import { itemKey } from '../../engine/knowledge/merge.ts';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { project } from './project.svelte.ts';

  interface Props {
    section: Of;
    intro: string;
    /** The buttons that add one, each with the item that its form starts from. */
    blanks: Readonly<Record<string, Item<Of>>>;
    titleOf: (item: Item<Of>) => string;
    tags?: Snippet<[Item<Of>]>;
    body: Snippet<[Item<Of>]>;
    /** Takes the item to start from, the saved one that it replaces, and what to call when it closes. */
    form: Snippet<[Item<Of>, Item<Of> | undefined, () => void]>;
  }

  let { section, intro, blanks, titleOf, tags, body, form }: Props = $props();

  const SEARCH_FROM = 8;
  const MOST_SHOWN = 100;

  let editing = $state.raw<{ start: Item<Of>; saved?: Item<Of> }>();
  let search = $state('');
  const all = $derived(project.knowledge[section] as readonly Item<Of>[]);
  const found = $derived(
    all
      .filter(
        (item) =>
          all.length < SEARCH_FROM || titleOf(item).toLowerCase().includes(search.trim().toLowerCase()),
      )
      .sort((a, b) => titleOf(a).localeCompare(titleOf(b))),
  );
</script>

<div class="row">
  <p class="intro muted">{intro}</p>
  {#each Object.entries(blanks) as [label, start], at (label)}
    <Button variant={at === 0 ? 'primary' : 'secondary'} icon={Plus} onclick={() => (editing = { start })}>
      {label}
    </Button>
  {/each}
</div>
{#if all.length >= SEARCH_FROM}<input
    type="search"
    aria-label="Search this list"
    placeholder="Search"
    bind:value={search}
  />{/if}

{#if found.length > 0}
  <ul class="plain-list stack">
    {#each found.slice(0, MOST_SHOWN) as item (itemKey(section, item))}
      {const title = $derived(titleOf(item))}
      {const broken = $derived(
        project.broken.find((each) => each.section === section && each.key === itemKey(section, item)),
      )}
      <li class="card stack">
        <div class="head">
          <div class="row grow">
            <h2>{title}</h2>
            {@render tags?.(item)}
          </div>
          <Button
            variant="ghost"
            size="small"
            icon={Pencil}
            label="Edit {title}"
            onclick={() => (editing = { start: item, saved: item })}
          />
          <Button
            variant="ghost"
            size="small"
            icon={Trash}
            label="Delete {title}"
            onclick={() => project.delete(labelOf(section, item), { [section]: [item] })}
          />
        </div>
        {@render body(item)}
        {#if 'synonyms' in item && item.synonyms?.length}<p class="muted small">
            Also called {item.synonyms.join(', ')}
          </p>{/if}
        {#if broken}<Notice tone="warning">Not used. {broken.reason}</Notice>{/if}
      </li>
    {/each}
  </ul>
  {#if found.length > MOST_SHOWN}<p class="muted small">
      Search to see the other {found.length - MOST_SHOWN}.
    </p>{/if}
{:else}
  <p class="empty muted">{all.length > 0 ? 'Nothing matches.' : 'None yet.'}</p>
{/if}

{#if editing}{@render form(editing.start, editing.saved, () => (editing = undefined))}{/if}

<style>
  .intro {
    flex: 1 1 20rem;
  }

  li {
    --gap: var(--space-2);
    overflow-wrap: anywhere;
  }

  .head {
    display: flex;
    align-items: start;
  }

  h2 {
    font-size: var(--text-md);
  }

  .empty {
    padding: var(--space-5);
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius-lg);
    text-align: center;
  }
</style>
