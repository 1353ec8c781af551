<!-- The form for one item. SQL is checked by the binder as it is typed, and only what binds can be saved. -->
<script lang="ts" generics="Of extends Section">
  import type { Snippet } from 'svelte';
  import type { Checked } from '../../engine/knowledge/checked.ts';
  import type { Item, Section } from '../../engine/knowledge/knowledge.ts';
  import { labelOf } from '../../engine/knowledge/labels.ts';
  import { itemKey, nameKey } from '../../engine/knowledge/merge.ts';
  import type { Draft, Preview } from '../../engine/knowledge/preview.ts';
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Notice from '../kit/Notice.svelte';
  import { engine } from '../state/engine.ts';
  import { messageOf } from '../state/notices.svelte.ts';
  import { project } from './project.svelte.ts';

  interface Props {
    section: Of;
    title: string;
    /** As the fields have it now. */
    item: Item<Of>;
    saved: Item<Of> | undefined;
    onclose: () => void;
    children: Snippet;
  }

  let { section, title, item, saved, onclose, children }: Props = $props();

  const PAUSE_MS = 150;
  const uid = $props.id();

  let open = $state(true);
  let checked = $state.raw<Checked<Preview>>();
  let saving = $state(false);

  /** A measure or filter has its name to itself, whatever its table. */
  const rival = $derived.by(() => {
    const claim = (each: Item<Of>): string => ('kind' in each ? nameKey(each.name) : itemKey(section, each));
    const items = project.knowledge[section] as readonly Item<Of>[];
    const others = items.filter((other) => !saved || itemKey(section, other) !== itemKey(section, saved));
    return saving ? undefined : others.find((other) => claim(other) === claim(item));
  });
  const isTaken = $derived(rival !== undefined);

  async function check(typed: Item<Of>): Promise<Checked<Preview> | undefined> {
    if (section === 'terms' || ('sql' in typed && typed.sql === '')) return undefined;
    try {
      return await engine.knowledge.preview({ section, item: typed } as Draft);
    } catch (error) {
      return { ok: false, reason: messageOf(error) };
    }
  }

  $effect(() => {
    const typed = item;
    const timer = setTimeout(async () => {
      const result = await check(typed);
      if (typed === item) checked = result;
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  });

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (isTaken || saving) return;
    const typed = item;
    saving = true;
    checked = await check(typed);
    const change = { remove: { [section]: saved ? [saved] : [] }, add: { [section]: [typed] } };
    const store = (): Promise<boolean> =>
      saved && 'kind' in saved && 'kind' in typed ? project.redefine(saved, typed) : project.change(change);
    if (checked?.ok !== false && (await store())) open = false;
    else saving = false;
  }
</script>

<Dialog bind:open {title} wide {onclose}>
  <form id={uid} class="stack" onsubmit={save}>
    {@render children()}
    <div class="stack" role="status">
      {#if rival}
        <Notice tone="warning">{labelOf(section, rival)} exists already.</Notice>
      {:else if checked?.ok}
        <Notice tone="success">{checked.value.reading}</Notice>
        {#each checked.value.warnings as warning (warning)}<Notice tone="warning">{warning}</Notice>{/each}
      {:else if checked}
        <Notice tone="warning">{checked.reason}</Notice>
      {/if}
    </div>
  </form>
  {#snippet footer()}
    <Button onclick={() => (open = false)}>Cancel</Button>
    <Button variant="primary" type="submit" form={uid} disabled={isTaken || saving || checked?.ok === false}>
      Save
    </Button>
  {/snippet}
</Dialog>
