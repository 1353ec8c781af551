<!-- A row of tabs and the panel of the selected one, which `children` draws. -->
<script lang="ts" generics="Id extends string">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    tabs: readonly { readonly id: Id; readonly label: string }[];
    selected: Id;
    /** Controls at the end of the row. */
    actions?: Snippet;
    children: Snippet;
  }

  let { label, tabs, selected = $bindable(), actions, children }: Props = $props();
  const uid = $props.id();

  /** Sideways only: the page itself must not move. Measuring waits for the frame, which lays out in any case. */
  function revealSelected(list: HTMLElement): void {
    const tab = document.getElementById(`${uid}-${selected}`);
    if (tab)
      requestAnimationFrame(
        () => (list.scrollLeft = tab.offsetLeft - (list.clientWidth - tab.offsetWidth) / 2),
      );
  }

  function onkeydown(event: KeyboardEvent, index: number): void {
    const targets: Record<string, number> = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
    const target = targets[event.key];
    const tab = target === undefined ? undefined : tabs.at(target % tabs.length);
    if (!tab) return;
    event.preventDefault();
    selected = tab.id;
    document.getElementById(`${uid}-${tab.id}`)?.focus();
  }
</script>

<div class="stack">
  <div class="bar">
    <div role="tablist" aria-label={label} {@attach revealSelected}>
      {#each tabs as tab, index (tab.id)}
        <button
          type="button"
          role="tab"
          id="{uid}-{tab.id}"
          aria-selected={tab.id === selected}
          aria-controls="{uid}-panel"
          tabindex={tab.id === selected ? 0 : -1}
          onclick={() => (selected = tab.id)}
          onkeydown={(event) => onkeydown(event, index)}
        >
          {tab.label}
        </button>
      {/each}
    </div>
    {#if actions}<div class="row actions">{@render actions()}</div>{/if}
  </div>
  <div class="stack" role="tabpanel" id="{uid}-panel" aria-labelledby="{uid}-{selected}">
    {@render children()}
  </div>
</div>

<style>
  .bar {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
    box-shadow: inset 0 -1px var(--border);
  }
  [role='tablist'] {
    position: relative;
    display: flex;
    gap: var(--space-4);
    overflow-x: auto;
  }
  .actions {
    --gap: 0;
    flex: none;
  }
  button {
    padding: var(--space-2) 2px;
    border-bottom: 2px solid transparent;
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 500;
    white-space: nowrap;
    outline-offset: -2px;
  }
  button:hover,
  button[aria-selected='true'] {
    color: var(--text);
  }
  button[aria-selected='true'] {
    border-color: var(--accent);
  }
</style>
