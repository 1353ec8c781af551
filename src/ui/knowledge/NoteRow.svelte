<!-- What is said of one table or column. A field is saved when it is left, or the page is. -->
<script lang="ts">
  import type { Column, Table } from '../../engine/catalog/catalog.ts';
  import type { Note } from '../../engine/knowledge/knowledge.ts';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { project } from './project.svelte.ts';
  import { commaList } from './typed-lists.ts';

  interface Props {
    table: Table;
    column: Column | undefined;
    /** More than one when an imported note spells the table another way. */
    saved: readonly Note[];
    /** A model's description, which is not saved until it is accepted. */
    draft: string | undefined;
    ondismiss: () => void;
  }

  let { table, column, saved, draft, ondismiss }: Props = $props();

  const name = $derived(column?.name ?? `the table ${table.name}`);
  // These change only when their own text does, so saving one field leaves what is being typed in the next.
  const savedDescription = $derived(saved.findLast((note) => note.description)?.description ?? '');
  const savedSynonyms = $derived(saved.flatMap((note) => note.synonyms ?? []).join(', '));
  const savedHidden = $derived(saved.some((note) => note.hidden));
  let description = $derived(savedDescription);
  let synonyms = $derived(savedSynonyms);
  let hidden = $derived(savedHidden);

  let progress = $state<'Saving…' | 'Saved' | 'Not saved'>();
  const isEdited = $derived(description !== savedDescription || synonyms !== savedSynonyms);

  async function save(): Promise<void> {
    const target = { table: table.name, column: column?.name };
    const note = Object.assign({}, ...saved, target, { description, synonyms: commaList(synonyms), hidden });
    progress = 'Saving…';
    const isSaved = await project.change({ remove: { notes: [target, ...saved] }, add: { notes: [note] } });
    progress = isSaved ? 'Saved' : 'Not saved';
  }

  function accept(): void {
    description = draft ?? '';
    void save();
    ondismiss();
  }
</script>

<svelte:window onpagehide={() => isEdited && save()} />

<li class={{ whole: !column }} oninput={() => (progress = undefined)}>
  <p class="name truncate" title={column?.name}>
    {column?.name ?? 'The whole table'}
    <span class="muted small" aria-live="polite">{progress ?? column?.type}</span>
  </p>
  <input
    class="about"
    aria-label="Description of {name}"
    placeholder={(!savedDescription && (column ?? table).description) || 'Description'}
    bind:value={description}
    onchange={save}
  />
  <input
    class="words"
    aria-label="Other words for {name}"
    placeholder="Also called"
    bind:value={synonyms}
    onchange={save}
  />
  <label class="small hide">
    <input
      type="checkbox"
      aria-label="Hide {name}"
      bind:checked={
        () => hidden,
        (next) => {
          hidden = next;
          void save();
        }
      }
    /> Hide
  </label>
  {#if draft}
    <div class="draft">
      <Notice>
        The model suggests: {draft}
        {#snippet actions()}
          <Button size="small" aria-label="Accept the draft for {name}" onclick={accept}>Accept</Button>
          <Button size="small" variant="ghost" aria-label="Dismiss the draft for {name}" onclick={ondismiss}>
            Dismiss
          </Button>
        {/snippet}
      </Notice>
    </div>
  {/if}
</li>

<style>
  li {
    display: grid;
    grid-template-columns: 12rem minmax(0, 2fr) minmax(0, 1fr) auto;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-3);

    &:not(:first-child) {
      border-top: 1px solid var(--border);
    }
  }

  .whole .name {
    font-weight: 600;
  }

  .hide {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }

  .draft {
    grid-column: 1 / -1;
  }

  @container (max-width: 40rem) {
    li {
      grid-template-columns: minmax(0, 1fr) auto;
    }

    .hide {
      grid-area: 1 / 2;
    }

    .about,
    .words {
      grid-column: 1 / -1;
    }
  }
</style>
