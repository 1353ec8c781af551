<!-- Enter asks. Tab takes the first completion; the arrows choose another. In an empty box, Up recalls. -->
<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { onMount, tick } from 'svelte';
  import type { Completion } from '../../engine/suggest/complete.ts';
  import Button from '../kit/Button.svelte';
  import { engine } from '../state/engine.ts';

  interface Props {
    text: string;
    placeholder: string;
    /** The question to reword. */
    recalled?: string;
    onask: (question: string) => void;
  }

  let { text = $bindable(), placeholder, recalled, onask }: Props = $props();

  let input: HTMLInputElement;

  let completions = $state.raw<readonly Completion[]>([]);
  let highlighted = $state(-1);
  let requests = 0;

  // On a phone the focus would raise the keyboard over the suggestions.
  export function focus(): void {
    if (matchMedia('(pointer: fine)').matches) input.focus({ preventScroll: true });
  }

  onMount(focus);

  function dismiss(): void {
    requests++;
    completions = [];
    highlighted = -1;
  }

  async function complete(): Promise<void> {
    const request = ++requests;
    highlighted = -1;
    // Completion is a convenience: when it fails, the question still goes through, and reports what is wrong.
    const found = await engine.hints.complete(input.value, input.selectionStart ?? 0).catch(() => []);
    if (request === requests) completions = found;
  }

  async function accept({ label, from, to }: Completion): Promise<void> {
    text = `${text.slice(0, from)}${label} ${text.slice(to).trimStart()}`;
    dismiss();
    await tick();
    input.setSelectionRange(from + label.length + 1, from + label.length + 1);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'ArrowUp' && text === '' && recalled) {
      event.preventDefault();
      text = recalled;
      return;
    }
    const [first] = completions;
    if (!first || event.isComposing) return;
    const chosen = completions[highlighted];
    if (event.key === 'ArrowDown') highlighted = (highlighted + 1) % completions.length;
    else if (event.key === 'ArrowUp') highlighted = (highlighted > 0 ? highlighted : completions.length) - 1;
    else if (event.key === 'Escape') dismiss();
    else if (event.key === 'Tab' && !event.shiftKey) void accept(chosen ?? first);
    else if (event.key === 'Enter' && chosen) void accept(chosen);
    else return;
    event.preventDefault();
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    dismiss();
    if (text.trim() !== '') onask(text.trim());
    text = '';
    // A phone's keyboard would cover the answer.
    if (matchMedia('(pointer: coarse)').matches) input.blur();
  }
</script>

<form {onsubmit}>
  <input
    bind:this={input}
    bind:value={text}
    id="question"
    type="text"
    aria-label="Ask a question"
    aria-autocomplete="list"
    aria-controls={completions.length > 0 ? 'completions' : undefined}
    aria-activedescendant={highlighted < 0 ? undefined : `completion-${highlighted}`}
    autocomplete="off"
    spellcheck="false"
    enterkeyhint="go"
    {placeholder}
    oninput={complete}
    onblur={dismiss}
    {onkeydown}
  />
  <Button type="submit" variant="primary" icon={ArrowUp} label="Ask" />
  {#if completions.length > 0}
    <ul id="completions" class="plain-list" role="listbox" aria-label="Completions">
      {#each completions as completion, index (index)}
        <li
          id="completion-{index}"
          role="option"
          aria-selected={index === highlighted}
          onmousedown={(event) => (event.preventDefault(), accept(completion))}
        >
          <span class="truncate">{completion.label}</span>
          <span class="grow truncate muted small">{completion.detail}</span>
          <span class="muted small key">{index === Math.max(0, highlighted) ? 'Tab' : ''}</span>
        </li>
      {/each}
    </ul>
  {/if}
</form>

<style>
  form {
    position: relative;
    display: flex;
    align-items: center;
    padding-right: 0.6rem;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius-lg);
    background: var(--surface);
    box-shadow: var(--shadow);
  }
  form:focus-within {
    border-color: var(--accent);
    box-shadow: 0 0 0 3px color-mix(in srgb, var(--accent) 20%, transparent);
  }
  input {
    flex: 1;
    height: 3.125rem;
    padding-inline: var(--space-4);
    border: 0;
    outline: none;
    background: none;
    font-size: var(--text-lg);
    text-overflow: ellipsis;
  }
  ul {
    position: absolute;
    top: calc(100% + 6px);
    width: min(30rem, 100%);
    padding: var(--space-1);
    border: 1px solid var(--border);
    border-radius: 10px;
    background: var(--surface);
    box-shadow: var(--shadow-raised);
  }
  li {
    display: flex;
    align-items: baseline;
    gap: var(--space-3);
    padding: 0.375rem var(--space-3);
    border-radius: var(--radius-sm);
    cursor: pointer;
  }
  li:hover,
  li[aria-selected='true'] {
    background: var(--accent-soft);
  }
  @media (pointer: coarse) {
    .key {
      display: none;
    }
  }
</style>
