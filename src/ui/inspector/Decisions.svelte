<!-- Each choice that the built-in planner made, with the odds that it gave to every option. -->
<script lang="ts" module>
  import { z } from 'zod';

  export const decisionsSchema = z.array(
    z.object({
      decision: z.string(),
      chosen: z.string(),
      options: z.array(z.object({ label: z.string(), probability: z.number() })),
    }),
  );
</script>

<script lang="ts">
  import Odds from './Odds.svelte';

  let { decisions }: { decisions: z.infer<typeof decisionsSchema> } = $props();
</script>

<table class="data-table" aria-label="Decisions">
  <thead><tr><th scope="col">Decision</th><th scope="col">Options, the chosen one in bold</th></tr></thead>
  <tbody>
    {#each decisions as { decision, chosen, options }, index (index)}
      <tr>
        <td>{decision}</td>
        <td>
          {#each options as { label, probability }, index (index)}
            <p class="row">
              <Odds value={probability} />
              {#if label === chosen}<strong class="grow">{label}</strong>{:else}<span class="grow muted">
                  {label}
                </span>{/if}
            </p>
          {/each}
        </td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  th:first-child {
    width: 20%;
  }
  td {
    vertical-align: top;
    overflow-wrap: anywhere;
  }
</style>
