<!-- The way from a file that was just opened to its first board. -->
<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import LayoutDashboard from '@lucide/svelte/icons/layout-dashboard';

  let busy = $state(false);

  async function show(): Promise<void> {
    busy = true;
    const { boards } = await import('./boards.svelte.ts').finally(() => (busy = false));
    await boards.showOverview();
  }
</script>

<button type="button" class="card" disabled={busy} onclick={show}>
  <LayoutDashboard size={20} />
  <span class="grow">
    <strong>See an overview</strong>
    <span class="muted small">
      The main totals, their trend, the largest categories and what is odd in the data.
    </span>
  </span>
  <ArrowRight size={16} />
</button>

<style>
  button {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding: var(--space-3) var(--space-4);
    color: var(--accent);
  }
  button:hover {
    border-color: var(--accent);
  }
  .grow {
    display: grid;
  }
  strong {
    font-weight: 600;
  }
</style>
