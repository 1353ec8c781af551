<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';

  const icons = { info: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

  interface Props {
    tone?: keyof typeof icons;
    title?: string;
    children?: Snippet;
    actions?: Snippet;
  }

  let { tone = 'info', title, children, actions }: Props = $props();
  const Glyph = $derived(icons[tone]);
</script>

<div class="notice {tone}" role={tone === 'danger' ? 'alert' : undefined}>
  <span class="glyph"><Glyph size={16} /></span>
  <div class="content">
    <div class="text">
      {#if title}<p class="title">{title}</p>{/if}
      {@render children?.()}
    </div>
    {#if actions}<div class="row">{@render actions()}</div>{/if}
  </div>
</div>

<style>
  .notice {
    --tone: var(--accent);
    display: flex;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-3);
    border: 1px solid color-mix(in srgb, var(--tone) 20%, transparent);
    border-radius: var(--radius);
    background: var(--accent-soft);
    font-size: var(--text-sm);
  }
  .success {
    --tone: var(--success);
    background: var(--success-soft);
  }
  .warning {
    --tone: var(--warning);
    background: var(--warning-soft);
  }
  .danger {
    --tone: var(--danger);
    background: var(--danger-soft);
  }
  .glyph {
    display: flex;
    padding-top: 6px;
    color: var(--tone);
  }
  .content {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: start;
    gap: var(--space-1) var(--space-3);
    min-width: 0;
  }
  .text {
    flex: 1 1 12rem;
    min-width: 0;
    padding-block: 4px;
    overflow-wrap: anywhere;
  }
  .title {
    font-weight: 600;
  }
</style>
