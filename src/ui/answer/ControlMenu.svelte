<!-- What one word of the reading can become: a typed value, or one of a list. -->
<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import type { Control, Edit } from '../../engine/edit/controls.ts';
  import Button from '../kit/Button.svelte';
  import MenuItem from '../kit/MenuItem.svelte';
  import { engine } from '../state/engine.ts';

  let { control, onedit }: { control: Control; onedit: (edit: Edit, typed?: string) => void } = $props();

  const mostListed = 100;
  const { input, choices = [] } = $derived(control);
  let typed = $state<string>();
  const wanted = $derived(typed?.toLowerCase() ?? '');
  const listed = $derived(
    choices.filter(({ label, group = '' }) => `${group} ${label}`.toLowerCase().includes(wanted)),
  );

  let stored = $state.raw<readonly string[]>([]);
  const unlisted = $derived(
    stored.filter(
      (value) => value.toLowerCase().includes(wanted) && !listed.some(({ label }) => label === value),
    ),
  );

  // The choices hold only a column's commonest values; the rest are looked up once typing pauses.
  $effect(() => {
    const [text, column] = [typed, input?.column];
    if (!text || !column) return;
    const signal = getAbortSignal();
    const timer = setTimeout(async () => {
      // Without them, a value can still be typed in full.
      const found = await engine.hints.values(text, column, signal).catch(() => []);
      if (!signal.aborted) stored = found;
    }, 150);
    return () => clearTimeout(timer);
  });

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (input) onedit(input.edit, typed ?? input.value);
    else if (listed[0]) onedit(listed[0].edit);
  }
</script>

{#if input || choices.length > 8}
  <form onsubmit={submit}>
    <input
      class="grow"
      type={input?.type === 'date' ? 'date' : 'text'}
      inputmode={input?.type === 'number' ? 'decimal' : undefined}
      aria-label={input ? control.name : 'Search the choices'}
      placeholder={input ? undefined : 'Search'}
      value={input?.value ?? ''}
      onfocus={({ currentTarget }) => currentTarget.select()}
      oninput={({ currentTarget }) => (typed = currentTarget.value)}
    />
    {#if input}<Button type="submit" variant="primary">Apply</Button>{/if}
  </form>
{/if}
{#each listed.slice(0, mostListed) as { label, group, edit }, index (index)}
  {#if group && group !== listed[index - 1]?.group}<p class="eyebrow">{group}</p>{/if}
  <MenuItem onclick={() => onedit(edit)}>{label}</MenuItem>
{:else}
  {#if !input}<p class="muted">Nothing matches.</p>{/if}
{/each}
{#if input}
  {#each unlisted as value (value)}<MenuItem onclick={() => onedit(input.edit, value)}>
      {value}
    </MenuItem>{/each}
{/if}
{#if listed.length > mostListed}<p class="muted">Type to find the other {listed.length - mostListed}.</p>{/if}

<style>
  form {
    display: flex;
    gap: var(--space-1);
    padding: var(--space-1);
  }
  p {
    padding: var(--space-2) var(--space-2) 2px;
  }
</style>
