<!-- A labelled bar. With no `value` (0 to 1), the work's length is unknown. -->
<script lang="ts">
  import Button from './Button.svelte';

  interface Props {
    label: string;
    value?: number;
    detail?: string;
    oncancel?: () => void;
  }

  let { label, value, detail, oncancel }: Props = $props();
  const percent = $derived(value === undefined ? undefined : Math.round(value * 100));
</script>

<div class="progress">
  <div class="grow">
    <p class="small">
      <span class="grow" role="status">{label}</span>
      {#if detail}<span class="muted">{detail}</span>{/if}
    </p>
    <div class="track" role="progressbar" aria-label={label} aria-valuenow={percent}>
      <div class={['fill', { unknown: percent === undefined }]} style:width="{percent ?? 30}%"></div>
    </div>
  </div>
  {#if oncancel}<Button size="small" onclick={oncancel}>Cancel</Button>{/if}
</div>

<style>
  .progress,
  p {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    overflow-wrap: anywhere;
    font-variant-numeric: tabular-nums;
  }
  .track {
    height: 4px;
    margin-top: var(--space-1);
    overflow: hidden;
    border-radius: 2px;
    background: var(--surface-hover);
  }
  .fill {
    height: 100%;
    border-radius: inherit;
    background: var(--accent-solid);
  }
  /* In steps, since drawing every frame takes the processor from the work that the bar reports. */
  .unknown {
    animation: slide 1.3s steps(20) infinite;
  }
  @keyframes slide {
    from {
      translate: -100%;
    }
    to {
      translate: 340%;
    }
  }
</style>
