<script lang="ts">
  import SqlText from '../console/SqlText.svelte';
  import Badge from '../kit/Badge.svelte';
  import { openData } from '../state/open-data.svelte.ts';
  import ExampleDialog from './ExampleDialog.svelte';
  import ItemList from './ItemList.svelte';
</script>

<ItemList
  section="examples"
  intro="Press “This is right” on an answer, or add one here. That question is then answered the same way, also with another value or period."
  blanks={{ 'Add an example': { question: '', sql: '', dialect: openData.dialect ?? 'sqlite' } }}
  titleOf={({ question }) => question}
>
  {#snippet tags({ tags: names = [] })}
    {#each names as name, at (at)}<Badge>{name}</Badge>{/each}
  {/snippet}
  {#snippet body({ sql })}<SqlText {sql} />{/snippet}
  {#snippet form(start, saved, onclose)}<ExampleDialog {start} {saved} {onclose} />{/snippet}
</ItemList>
