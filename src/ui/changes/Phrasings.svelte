<!-- Ways to say a change, by example. -->
<script lang="ts">
  const examples = {
    Add: ['add a product called Mug with price 7'],
    Update: ['set the price of Mug to 8', 'increase the price of drinks by 10%', 'mark order 5 as shipped'],
    Delete: ['delete cancelled orders from 2023', 'remove Mug from order 5'],
  };
</script>

<div class="stack small">
  <p class="eyebrow">For example, with your own tables and values</p>
  <dl>
    {#each Object.entries(examples) as [kind, phrasings] (kind)}
      <div>
        <dt>{kind}</dt>
        {#each phrasings as phrasing (phrasing)}<dd class="muted">“{phrasing}”</dd>{/each}
      </div>
    {/each}
  </dl>
</div>

<style>
  .stack {
    --gap: var(--space-2);
    padding-inline: var(--space-1);
  }
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 16rem), 1fr));
    gap: var(--space-3) var(--space-5);
  }
  dt {
    font-weight: 550;
  }
</style>
