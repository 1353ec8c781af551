<script lang="ts">
  import Lazy from '../kit/Lazy.svelte';
  import FilePicker from './FilePicker.svelte';
  import OfflineStatus from './OfflineStatus.svelte';
  import { href } from './route.svelte.ts';
  import SettingsButton from './SettingsButton.svelte';
  import { views, type View } from './views.ts';

  /** No view is current on the first screen. */
  let { current, onfiles }: { current: View | null; onfiles: (files: File[]) => void } = $props();

  const loadHealthButton = () => import('../health/HealthButton.svelte');
  const loadModelButton = () => import('../model/ModelButton.svelte');
</script>

<header>
  <div class="brand"><img src="./icon.svg" alt="" width="26" height="26" /><span>AskTab</span></div>
  {#if current}
    <nav aria-label="Views">
      {#each views as { id, label, icon: Glyph } (id)}
        <a href={href(id)} aria-current={id === current.id ? 'page' : undefined}>
          <Glyph size={16} />{label}
        </a>
      {/each}
    </nav>
  {/if}
  <div class="tools">
    <OfflineStatus />
    <Lazy load={loadModelButton} />
    <Lazy load={loadHealthButton} />
    <SettingsButton />
    <FilePicker {onfiles} />
  </div>
</header>

<style>
  header {
    display: flex;
    grid-area: bar;
    align-items: center;
    min-width: 0;
    height: 3.25rem;
    padding-inline: var(--space-3);
    border-bottom: 1px solid var(--border);
    background: var(--surface);
  }
  .brand {
    display: flex;
    flex: 0 1 var(--sidebar);
    align-items: center;
    gap: var(--space-2);
    padding-inline: var(--space-1) var(--space-4);
    font-size: var(--text-lg);
    font-weight: 650;
    letter-spacing: -0.02em;
  }
  nav {
    display: flex;
    gap: 2px;
    overflow-x: auto;
  }
  a {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    padding: 0.375rem var(--space-3);
    border-radius: var(--radius);
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 500;
    text-decoration: none;
    outline-offset: -2px;
  }
  a:hover {
    background: var(--surface-hover);
    color: var(--text);
  }
  a[aria-current] {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .tools {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    margin-left: auto;
  }
  @media (max-width: 1340px) {
    .brand {
      flex: none;
    }
    a {
      padding-inline: var(--space-2);
    }
  }
  @media (900px < width <= 1140px) {
    a :global(svg) {
      display: none;
    }
  }
  @media (max-width: 440px) {
    .brand span {
      display: none;
    }
  }
  @media (max-width: 900px) {
    .brand {
      padding-right: 0;
    }
    nav {
      position: fixed;
      inset: auto 0 0;
      z-index: 10;
      height: var(--bottom-bar);
      padding: var(--space-1);
      border-top: 1px solid var(--border);
      background: var(--surface);
    }
    a {
      flex: 1;
      flex-direction: column;
      justify-content: center;
      gap: 0;
      padding: 0 var(--space-1);
      font-size: var(--text-xs);
    }
  }
</style>
