<!-- A probability, as a bar and in words. -->
<script lang="ts">
  let { value }: { value: number } = $props();
</script>

<span class="odds">
  <span class="track"><span style:width="{value * 100}%"></span></span>
  {(value * 100).toFixed(1)}%
</span>

<style>
  .odds {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: space-between;
    width: 6.5rem;
    font-variant-numeric: tabular-nums;
  }
  .track {
    display: flex;
    width: 3rem;
    height: 6px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--surface-hover);
  }
  .track span {
    background: var(--accent-solid);
  }
</style>
