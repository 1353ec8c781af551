<!-- What was understood, as one sentence whose parts are the controls. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import type { Span, Words } from '../../engine/query/describe/spans.ts';
  import type { Query } from '../../engine/query/query.ts';
  import type { Path } from '../../engine/sql/plan/walk.ts';
  import Popover from '../kit/Popover.svelte';
  import ControlMenu from './ControlMenu.svelte';

  interface Props {
    sentence: Words;
    /** Without one, the sentence has no controls. */
    query?: Query;
    onedit: (query: Query) => void;
  }

  let { sentence, query, onedit }: Props = $props();

  const addPath = ['stages'];
  let holder: HTMLElement;
  let edited: Path | undefined;

  /** A line never breaks between a control and the punctuation that touches it. */
  const runs = $derived.by(() => {
    const pieces = sentence.flatMap((span) =>
      span.path ? span : span.text.split(/( )/).map((text) => ({ text })),
    );
    const all: Span[][] = [[]];
    for (const piece of pieces) {
      if (piece.text === ' ') all.push([piece], []);
      else if (piece.text !== '') all.at(-1)!.push(piece);
    }
    return all;
  });

  /** Goes to the control nearest to the one that was used last, or else to the sentence. */
  export function focus(): void {
    const controls = [...holder.querySelectorAll<HTMLElement>('[data-path]')];
    const prefixes = (edited ?? []).map((_, cut) => `${edited!.slice(0, edited!.length - cut).join('/')}/`);
    const [nearest = holder] = prefixes.flatMap(
      (prefix) =>
        controls.find(({ dataset }) => dataset.path === prefix) ??
        controls.filter(({ dataset }) => dataset.path?.startsWith(prefix)),
    );
    edited = undefined;
    nearest.focus({ preventScroll: true });
  }
</script>

{#snippet control(query: Query, path: Path, text?: string)}
  <Popover label={text ? `Change “${text}”` : 'Add'}>
    {#snippet trigger(opens)}
      <button
        type="button"
        class={text ? 'control' : 'add'}
        aria-label={text ? undefined : 'Add to the reading'}
        data-path="{path.join('/')}/"
        {...opens}
      >
        {#if text}{text}{:else}<Plus size={13} />{/if}
      </button>
    {/snippet}
    {#snippet children(close)}
      <ControlMenu
        origin={{ query, path }}
        onedit={(changed) => ((edited = path), close(), onedit(changed))}
      />
    {/snippet}
  </Popover>
{/snippet}

<div
  bind:this={holder}
  class={['reading', { editable: query }]}
  role="group"
  aria-label="Reading"
  tabindex="-1"
>
  {#each runs as run, index (index)}
    {#if query && run.some(({ path }) => path)}
      <span class="run">
        {#each run as { text, path }, at (at)}
          {#if path}{@render control(query, path, text)}{:else}{text}{/if}
        {/each}
      </span>
    {:else}
      {run.map(({ text }) => text).join('')}
    {/if}
  {/each}
  {#if query}{@render control(query, addPath)}{/if}
</div>

<style>
  .reading {
    outline: none;
    overflow-wrap: anywhere;
  }
  .editable {
    font-size: 0.9375rem;
    line-height: 1.85;
  }
  .run {
    white-space: nowrap;
  }
  .control {
    max-width: calc(100% - 1.5rem);
    min-width: 1.5rem;
    padding-inline: var(--space-1);
    border-radius: var(--radius-sm);
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 500;
    line-height: 1.5rem;
    text-align: center;
    white-space: normal;
  }
  .control:hover {
    box-shadow: inset 0 0 0 1px var(--accent);
  }
  .add {
    display: inline-flex;
    align-items: center;
    gap: 2px;
    padding-inline: var(--space-1) var(--space-2);
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius-sm);
    color: var(--text-muted);
    font-size: var(--text-sm);
    line-height: 1.375rem;
    vertical-align: -0.1em;
  }
  .add::after {
    content: 'Add';
  }
  .add:hover {
    border-color: var(--accent);
    color: var(--accent);
  }
  /* A finger gets the whole height of the line, and the tint keeps the size of the words. */
  @media (pointer: coarse) {
    .control {
      min-width: 2rem;
      min-height: var(--touch);
      border-block: 0.5rem solid transparent;
      border-radius: var(--radius-sm) / 0.875rem;
      background-clip: padding-box;
    }
    .add {
      min-height: var(--touch);
      border: 0;
    }
  }
</style>
