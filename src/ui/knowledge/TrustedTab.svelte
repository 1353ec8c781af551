<script lang="ts">
  import SqlText from '../console/SqlText.svelte';
  import Badge from '../kit/Badge.svelte';
  import { openData } from '../state/open-data.svelte.ts';
  import ItemList from './ItemList.svelte';
  import TrustedDialog from './TrustedDialog.svelte';
</script>

<ItemList
  section="trusted"
  intro="The official query for a figure. It answers before any planner, is never repaired, and takes its values from the question."
  blanks={{
    'Add a trusted query': { name: '', parameters: [], sql: '', dialect: openData.dialect ?? 'sqlite' },
  }}
  titleOf={({ name }) => name}
>
  {#snippet tags({ parameters })}
    {#each parameters as { name, type }, at (at)}<Badge>{name}: {type}</Badge>{/each}
  {/snippet}
  {#snippet body({ sql, description, questions = [] })}
    {#if description}<p>{description}</p>{/if}
    <SqlText {sql} />
    {#each questions as question, at (at)}<p class="muted small">Answers “{question}”</p>{/each}
  {/snippet}
  {#snippet form(start, saved, onclose)}<TrustedDialog {start} {saved} {onclose} />{/snippet}
</ItemList>
