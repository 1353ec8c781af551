<!-- What one part of the reading, or one mark of a chart, can become: a list to search, a value to type, and the menus that they lead to. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import X from '@lucide/svelte/icons/x';
  import { onDestroy, onMount, tick, type Snippet } from 'svelte';
  import type { Query } from '../../engine/query/query.ts';
  import type { Choice, MenuView, Origin } from '../../session/reading.ts';
  import Button from '../kit/Button.svelte';
  import MenuItem from '../kit/MenuItem.svelte';
  import { engine } from '../state/engine.ts';
  import { messageOf } from '../state/notices.svelte.ts';

  interface Props {
    origin: Origin;
    onedit: (query: Query) => void;
    /** More items for the first menu. */
    children?: Snippet;
  }

  let { origin, onedit, children }: Props = $props();

  const fewOptions = 12;
  const typingPauseMs = 120;
  let choices = $state.raw<readonly Choice[]>([]);
  let menu = $state.raw<MenuView>();
  let hasInput = $state(false);
  let typed = $state('');
  let problem = $state<string>();
  let holder: HTMLElement;
  let request = new AbortController();
  let pause: ReturnType<typeof setTimeout>;

  onMount(() => void go([]));
  onDestroy(stop);

  function stop(): void {
    clearTimeout(pause);
    request.abort();
  }

  /** Gives nothing after a failure, or when a later request has taken this one's place. */
  async function follow(made: readonly Choice[], search = ''): Promise<MenuView | Query | undefined> {
    stop();
    const { signal } = (request = new AbortController());
    problem = undefined;
    try {
      const found = await engine.reading.follow({ ...origin, choices: made }, search, signal);
      return signal.aborted ? undefined : found;
    } catch (error) {
      if (!signal.aborted) problem = messageOf(error);
      return undefined;
    }
  }

  async function go(made: readonly Choice[]): Promise<void> {
    const found = await follow(made);
    if (!found) return;
    if ('kind' in found) return onedit(found);
    [choices, menu, typed] = [made, found, ''];
    hasInput = found.hint !== undefined || found.options.length > fewOptions;
    await tick();
    holder.parentElement?.scrollTo(0, 0);
    // On a phone, the focus in a field would raise the keyboard over the list.
    const field = matchMedia('(pointer: fine)').matches || found.options.length === 0;
    const wanted = [field && 'input', '.options [aria-current=true]', '.options button', 'button'];
    const [first] = wanted.flatMap(
      (selector) => (selector && holder.querySelector<HTMLElement>(selector)) || [],
    );
    first?.focus({ preventScroll: true });
  }

  async function search(): Promise<MenuView | undefined> {
    const found = await follow(choices, typed);
    return found && 'options' in found ? (menu = found) : undefined;
  }

  function oninput(): void {
    stop();
    problem = undefined;
    pause = setTimeout(search, typingPauseMs);
  }

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const found = typed.trim() === '' ? undefined : await search();
    if (!found) return;
    const spelt = (label: string): boolean => label.toLowerCase() === typed.trim().toLowerCase();
    const exact =
      found.options.find(({ label }) => label === typed) ?? found.options.find(({ label }) => spelt(label));
    const choice = exact?.choice ?? (found.hint ? typed : found.options[0]?.choice);
    if (choice !== undefined) await go([...choices, choice]);
  }
</script>

<div bind:this={holder} class="menu">
  {#if menu}
    <div class="top">
      <div class="head">
        {#if choices.length > 0}
          <Button
            variant="ghost"
            size="small"
            icon={ChevronLeft}
            label="Back"
            onclick={() => go(choices.slice(0, -1))}
          />
        {/if}
        <p class="grow title">{menu.name}</p>
        {#if menu.removal !== undefined}
          {const removal = $derived(menu.removal)}
          <Button variant="ghost" size="small" icon={X} onclick={() => go([removal])}>Remove</Button>
        {/if}
      </div>
      {#if hasInput}
        <form {onsubmit}>
          <input
            class="grow"
            type="text"
            autocomplete="off"
            aria-label={menu.hint ? menu.name : 'Search the choices'}
            aria-invalid={problem !== undefined}
            placeholder={menu.hint ?? 'Search'}
            bind:value={typed}
            {oninput}
          />
          {#if menu.hint}<Button type="submit" variant="primary">Apply</Button>{/if}
        </form>
      {/if}
    </div>
  {/if}
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
  {#if menu}
    {const { options, hint, isCut } = $derived(menu)}
    <div class="options">
      {#each options as { choice, label, group, opensMenu, isCurrent }, index (choice)}
        {#if group && group !== options[index - 1]?.group}<p class="eyebrow">{group}</p>{/if}
        <MenuItem aria-current={isCurrent} {opensMenu} onclick={() => go([...choices, choice])}>
          {label}
        </MenuItem>
      {:else}
        {#if !hint && typed !== ''}<p class="muted">Nothing matches.</p>{/if}
      {/each}
      {#if choices.length === 0}{@render children?.()}{/if}
      {#if isCut}<p class="muted">Type to find more.</p>{/if}
    </div>
  {/if}
</div>

<style>
  .menu {
    width: min(18rem, 100vw - 2rem);
  }
  .top {
    position: sticky;
    top: calc(-1 * var(--space-1));
    background: var(--surface);
  }
  .head,
  form {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }
  form {
    padding: var(--space-1);
  }
  p {
    padding: var(--space-2) var(--space-2) 2px;
    overflow-wrap: anywhere;
  }
  .title {
    padding-block: var(--space-1);
    font-weight: 600;
  }
  .problem {
    color: var(--danger);
  }
  .options :global(button) {
    scroll-margin-top: 6rem;
  }
</style>
