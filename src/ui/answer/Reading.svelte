<!-- The plan in plain English, and under it each part as a control. -->
<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { getAbortSignal } from 'svelte';
  import type { Control, Edit, EditableReading, Part } from '../../engine/edit/controls.ts';
  import type { Plan } from '../../engine/sql/plan/schema.ts';
  import { counted } from '../grid/format.ts';
  import Popover from '../kit/Popover.svelte';
  import { engine } from '../state/engine.ts';
  import { notices } from '../state/notices.svelte.ts';
  import ControlMenu from './ControlMenu.svelte';

  let { text, plan, onplan }: { text: string; plan: Plan; onplan: (plan: Plan) => void } = $props();

  const mostOutputs = 6;
  /** Edits belong to the plan that they were made for. */
  let editable = $state.raw<EditableReading & { plan: Plan }>();
  let unfolded = $state(false);
  const outputs = $derived(editable?.parts.filter(({ kind }) => kind === 'output') ?? []);
  const joins = $derived(editable?.parts.filter(({ kind }) => kind === 'join') ?? []);
  const laterOutputs = $derived(outputs.length > mostOutputs ? outputs.slice(mostOutputs - 2) : []);
  /** Joins and long lists of columns are seldom changed, and would bury the rest. */
  const folded = $derived(unfolded ? [] : [...laterOutputs, ...joins]);

  $effect(() => {
    const [asked, signal] = [plan, getAbortSignal()];
    void notices.attempt('The reading cannot be edited', async () => {
      const parts = await engine.hints.parts(asked);
      if (!signal.aborted) editable = { ...parts, plan: asked };
    });
  });

  function apply(edit: Edit, typed?: string): Promise<void> {
    return notices.attempt('That change does not fit', async () => {
      const edited = await engine.hints.edit(editable?.plan ?? plan, edit, typed);
      if (!edited.ok) throw new Error(edited.errors.map(({ message }) => message).join(' '));
      onplan(edited.plan);
    });
  }

  function words({ controls }: Part): string {
    return controls.map(({ label }) => label).join(' ');
  }
</script>

{#snippet menu(control: Control, adds: boolean)}
  <Popover label={control.name}>
    {#snippet trigger(opens)}
      <button
        type="button"
        class={adds ? 'add' : 'control'}
        aria-label={adds ? `Add: ${control.label}` : `${control.name}: ${control.label}`}
        {...opens}
      >
        {#if adds}<Plus size={12} />{/if}<span class="truncate">{control.label}</span>
      </button>
    {/snippet}
    {#snippet children(close)}
      <ControlMenu {control} onedit={(edit, typed) => (close(), apply(edit, typed))} />
    {/snippet}
  </Popover>
{/snippet}

<div class="stack reading" role="group" aria-label="Reading">
  <p>{text}</p>
  <div class="row parts">
    {#each editable?.parts ?? [] as part, index (index)}
      {#if !unfolded && (part === laterOutputs[0] || part === joins[0])}
        <button type="button" class="add" onclick={() => (unfolded = true)}>
          {part.kind === 'join'
            ? counted(joins.length, 'join')
            : `and ${laterOutputs.length} more`}<ChevronRight size={12} />
        </button>
      {:else if !folded.includes(part)}
        {const { remove } = $derived(part)}
        <span class="part {part.kind}">
          <span class="muted lead">{part.lead}</span>
          <span class="chip">
            {#each part.controls as control, index (index)}
              {#if control.input || control.choices?.length}
                {@render menu(control, false)}
              {:else}
                <span class="fixed">{control.label}</span>
              {/if}
            {/each}
            {#if remove}
              <button
                type="button"
                class="remove"
                aria-label="Remove {words(part)}"
                onclick={() => apply(remove)}
              >
                <X size={12} />
              </button>
            {/if}
          </span>
        </span>
      {/if}
    {/each}
    <span class="part">
      {#each editable?.additions ?? [] as addition (addition.label)}{@render menu(addition, true)}{/each}
    </span>
  </div>
</div>

<style>
  .reading {
    --gap: var(--space-2);
    overflow-wrap: anywhere;
  }
  .parts {
    --gap: 0.375rem var(--space-2);
    min-height: 1.625rem;
    font-size: var(--text-sm);
  }
  .part,
  .chip,
  button {
    display: inline-flex;
    align-items: center;
    min-width: 0;
    max-width: 100%;
  }
  .part {
    flex-wrap: wrap;
    gap: 0.3rem;
  }
  .chip {
    flex-wrap: wrap;
    padding-inline: 3px;
    border-radius: var(--radius-sm);
    background: var(--accent-soft);
  }
  button {
    min-width: 1.5rem;
    height: 1.625rem;
    justify-content: center;
    border-radius: var(--radius-sm);
  }
  .control,
  .fixed {
    padding-inline: 3px;
  }
  .control {
    color: var(--accent);
    font-weight: 500;
  }
  .control:hover {
    text-decoration: underline;
  }
  .remove,
  .add {
    color: var(--text-muted);
  }
  .remove:hover {
    color: var(--danger);
  }
  .add {
    gap: 2px;
    padding-inline: var(--space-1);
    font-size: var(--text-xs);
  }
  .add:hover {
    background: var(--surface-hover);
    color: var(--text);
  }
</style>
