<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import type { Catalog, JoinEdge } from '../../engine/catalog/catalog.ts';
  import { keyName } from '../../engine/catalog/lookup.ts';
  import type { JoinVerdict } from '../../engine/knowledge/knowledge.ts';
  import { joinKey } from '../../engine/knowledge/merge.ts';
  import Badge from '../kit/Badge.svelte';
  import Button from '../kit/Button.svelte';
  import JoinDialog from './JoinDialog.svelte';
  import { project } from './project.svelte.ts';

  let { catalog }: { catalog: Catalog } = $props();

  const SEARCH_FROM = 20;
  const MOST_SHOWN = 100;

  let adding = $state(false);
  let search = $state('');

  // By key, as the catalog and the knowledge arrive one after the other, and for a moment both may hold a join.
  const all = $derived([
    ...new Map(
      [...catalog.joins.filter(({ origin }) => origin !== 'user'), ...project.knowledge.joins].map((join) => [
        joinKey(join),
        join,
      ]),
    ).values(),
  ]);
  const found = $derived(
    all
      .filter((join) => titleOf(join).toLowerCase().includes(search.trim().toLowerCase()))
      .sort((a, b) => titleOf(a).localeCompare(titleOf(b))),
  );

  function titleOf({ from, to }: JoinEdge | JoinVerdict): string {
    return `${keyName(from)} → ${keyName(to)}`;
  }

  function judge({ from, to, cardinality }: JoinEdge, verdict: JoinVerdict['verdict']): void {
    void project.change({
      add: { joins: [{ from, to, verdict, ...(verdict === 'confirmed' && { cardinality }) }] },
    });
  }
</script>

<div class="row">
  <p class="intro muted">
    A confirmed join is preferred to others between the same tables. A rejected one is never chosen for you.
  </p>
  <Button variant="primary" icon={Plus} onclick={() => (adding = true)}>Add a join</Button>
</div>
{#if all.length >= SEARCH_FROM || search}<input
    type="search"
    aria-label="Search the joins"
    placeholder="Search"
    bind:value={search}
  />{/if}

{#if found.length > 0}
  <ul class="plain-list card" aria-label="Joins">
    {#each found.slice(0, MOST_SHOWN) as join (joinKey(join))}
      {const title = $derived(titleOf(join))}
      <li class="row">
        <span class="title">{title}</span>
        {#if 'verdict' in join}
          <Badge tone={join.verdict === 'confirmed' ? 'success' : 'danger'}>{join.verdict}</Badge>
          <Button
            size="small"
            aria-label="Reset {title}"
            onclick={() => project.change({ remove: { joins: [join] } })}
          >
            Reset
          </Button>
        {:else}
          {#if join.origin === 'inferred'}
            <Badge tone="warning">
              guessed{join.overlap === undefined ? '' : `, ${Math.floor(join.overlap * 100)}% match`}
            </Badge>
          {:else}
            <Badge>declared</Badge>
          {/if}
          <Button size="small" aria-label="Confirm {title}" onclick={() => judge(join, 'confirmed')}>
            Confirm
          </Button>
          <Button size="small" aria-label="Reject {title}" onclick={() => judge(join, 'rejected')}>
            Reject
          </Button>
        {/if}
      </li>
    {/each}
  </ul>
  {#if found.length > MOST_SHOWN}<p class="muted small">
      Search to see the other {found.length - MOST_SHOWN}.
    </p>{/if}
{:else}
  <p class="muted">{search ? 'Nothing matches.' : 'No joins were found.'}</p>
{/if}

{#if adding}<JoinDialog {catalog} onclose={() => (adding = false)} />{/if}

<style>
  .intro,
  .title {
    flex: 1 1 20rem;
    overflow-wrap: anywhere;
  }

  li {
    padding: var(--space-2) var(--space-3);

    &:not(:first-child) {
      border-top: 1px solid var(--border);
    }
  }
</style>
