<script lang="ts">
  import ItemList from './ItemList.svelte';
  import TermDialog from './TermDialog.svelte';
</script>

<ItemList
  section="terms"
  intro="Say in plain words what a term means. A model is told whenever a question uses it. The built-in planner tries a short one in the term’s place, and marks the answer as uncertain."
  blanks={{ 'Add a term': { name: '', description: '' } }}
  titleOf={({ name }) => name}
>
  {#snippet body({ description })}<p>{description}</p>{/snippet}
  {#snippet form(start, saved, onclose)}<TermDialog {start} {saved} {onclose} />{/snippet}
</ItemList>
