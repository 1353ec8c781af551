<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import type { Icon } from './icon.ts';

  interface Props extends HTMLButtonAttributes {
    variant?: 'primary' | 'secondary' | 'ghost' | 'danger';
    size?: 'small' | 'medium' | 'large';
    icon?: Icon;
    /** The name and tooltip of a button that shows only its icon. */
    label?: string;
    /** Whether a phone shows only the icon. */
    collapse?: boolean;
    /** Whether a long text takes more lines, and is not cut. */
    wraps?: boolean;
  }

  let {
    variant = 'secondary',
    size = 'medium',
    icon: Glyph,
    label,
    collapse,
    wraps,
    children,
    ...rest
  }: Props = $props();
</script>

<button
  type="button"
  aria-label={label}
  title={label}
  {...rest}
  class={[variant, size, { square: !children, collapse, wraps }, rest.class]}
>
  {#if Glyph}<Glyph size={size === 'small' ? 14 : 16} />{/if}
  {#if children}<span class={{ truncate: !wraps }}>{@render children()}</span>{/if}
</button>

<style>
  button {
    --height: 2rem;
    position: relative;
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 0.4rem;
    max-width: 100%;
    min-width: var(--touch);
    height: var(--height);
    padding-inline: var(--space-3);
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-size: var(--text-sm);
    font-weight: 500;
    transition: background-color 0.12s;
  }
  .small {
    --height: 1.75rem;
    padding-inline: var(--space-2);
  }
  .large {
    --height: 2.5rem;
    padding-inline: var(--space-4);
    font-size: var(--text-md);
  }
  .wraps {
    height: auto;
    min-height: max(var(--height), var(--touch));
    overflow-wrap: anywhere;
  }
  .square {
    width: var(--height);
    padding: 0;
  }
  .primary {
    background: var(--accent-solid);
    color: var(--on-accent);
  }
  .secondary,
  .danger {
    border-color: var(--border-strong);
    background: var(--surface);
    color: var(--text);
    box-shadow: var(--shadow);
  }
  .danger {
    color: var(--danger);
  }
  .ghost {
    color: var(--text-muted);
  }
  .primary:hover:enabled {
    background: var(--accent-solid-hover);
  }
  .danger:hover:enabled {
    background: var(--danger-soft);
  }
  :is(.secondary, .ghost):hover:enabled {
    background: var(--surface-hover);
    color: var(--text);
  }
  button[aria-pressed='true'] {
    background: var(--accent-soft);
    color: var(--accent);
  }
  button:disabled {
    opacity: 0.5;
    cursor: default;
  }
  @media (max-width: 720px) {
    .collapse {
      width: var(--height);
      padding: 0;
    }
    .collapse span {
      position: absolute;
      width: 1px;
      clip-path: inset(50%);
    }
  }
</style>
