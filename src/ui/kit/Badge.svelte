<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Icon } from './icon.ts';

  interface Props {
    tone?: 'neutral' | 'info' | 'success' | 'warning' | 'danger';
    icon?: Icon;
    title?: string;
    children: Snippet;
  }

  let { tone = 'neutral', icon: Glyph, title, children }: Props = $props();
</script>

<span class={tone} {title}>
  {#if Glyph}<Glyph size={13} />{/if}{@render children()}
</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    padding: 2px var(--space-2);
    border-radius: 1rem;
    background: var(--surface-hover);
    color: var(--text-muted);
    font-size: var(--text-xs);
    font-weight: 500;
    white-space: nowrap;
  }
  .info {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .success {
    background: var(--success-soft);
    color: var(--success);
  }
  .warning {
    background: var(--warning-soft);
    color: var(--warning);
  }
  .danger {
    background: var(--danger-soft);
    color: var(--danger);
  }
</style>
