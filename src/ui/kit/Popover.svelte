<!-- A panel beside its trigger. The browser closes it on Escape or a click elsewhere, and returns the focus. -->
<script lang="ts">
  import { autoUpdate, computePosition, flip, offset, shift, size } from '@floating-ui/dom';
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    align?: 'start' | 'end';
    /** Spread the argument on a button. */
    trigger: Snippet<[{ popovertarget: string; 'aria-haspopup': 'dialog' }]>;
    /** Drawn only while open. The argument closes the panel. */
    children: Snippet<[() => void]>;
  }

  let { label, align = 'start', trigger, children }: Props = $props();
  const id = $props.id();
  const [margin, leastHeight] = [8, 280];
  let panel = $state<HTMLElement>();
  let open = $state(false);
  let point = $state.raw<DOMRect>();

  /** Opens it at a click, and not beside its trigger. */
  export function showAt({ clientX, clientY }: MouseEvent): void {
    point = new DOMRect(clientX, clientY);
    panel?.showPopover();
  }

  $effect(() => {
    const at = point;
    const anchor = at
      ? { getBoundingClientRect: () => at }
      : document.querySelector(`[popovertarget="${id}"]`);
    const floating = panel;
    if (!open || !anchor || !floating) return;
    controls()[0]?.focus({ preventScroll: true });
    return autoUpdate(anchor, floating, async () => {
      const { x, y } = await computePosition(anchor, floating, {
        strategy: 'fixed',
        placement: `bottom-${align}`,
        middleware: [
          offset(4),
          flip({ padding: margin }),
          // On a short screen it covers its trigger, rather than shrink to a slit or run off the edge.
          size({
            padding: margin,
            apply: ({ availableHeight }) =>
              floating.style.setProperty('--room', `${Math.max(availableHeight, leastHeight)}px`),
          }),
          shift({ padding: margin, crossAxis: true }),
        ],
      });
      floating.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
    });
  });

  function ontoggle({ newState }: ToggleEvent): void {
    open = newState === 'open';
    if (!open) point = undefined;
  }

  function controls(): HTMLElement[] {
    return [...(panel?.querySelectorAll<HTMLElement>('button:enabled, input, select') ?? [])];
  }

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    const all = controls();
    const current = all.findIndex((control) => control === event.target);
    all.at((current + step) % all.length)?.focus();
  }
</script>

<!-- No space stands between the two, as a trigger may be a word in a sentence. -->
{@render trigger({ popovertarget: id, 'aria-haspopup': 'dialog' })}{@render content()}

{#snippet content()}
  <div
    bind:this={panel}
    {id}
    popover="auto"
    role="dialog"
    tabindex="-1"
    aria-label={open ? label : undefined}
    {ontoggle}
    {onkeydown}
    class={{ open }}
  >
    {#if open}{@render children(() => panel?.hidePopover())}{/if}
  </div>
{/snippet}

<style>
  div {
    inset: 0 auto auto 0;
    min-width: 12rem;
    max-width: min(24rem, 100vw - 1rem);
    max-height: min(26rem, var(--room, 100dvh), 100dvh - 1rem);
    margin: 0;
    padding: var(--space-1);
    border: 1px solid var(--border);
    border-radius: 10px;
    background: var(--surface);
    color: var(--text);
    font: var(--text-sm) / 1.5 var(--font);
    white-space: normal;
    box-shadow: var(--shadow-raised);
  }
  div:not(.open) {
    opacity: 0;
  }
</style>
