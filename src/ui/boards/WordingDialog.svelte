<!-- Asks for a title and, for a tile of text, its text. -->
<script lang="ts">
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Field from '../knowledge/Field.svelte';

  interface Props {
    heading: string;
    title: string;
    text?: string;
    onsave: (wording: { title: string; text?: string }) => void;
    onclose: () => void;
  }

  let { heading, title, text, onsave, onclose }: Props = $props();

  const id = $props.id();
  // svelte-ignore state_referenced_locally
  const draft = $state({ title, text: text ?? '' });
  let open = $state(true);

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    onsave({ title: draft.title.trim(), ...(text !== undefined && { text: draft.text.trim() }) });
    open = false;
  }

  const focusField = (form: HTMLElement): void => form.querySelector('input')?.setAttribute('autofocus', '');
</script>

<Dialog bind:open title={heading} {onclose}>
  <form {id} class="stack" {onsubmit} {@attach focusField}>
    <Field label="Title" required={text === undefined || draft.text.trim() === ''} bind:value={draft.title} />
    {#if text !== undefined}
      <Field
        label="Text"
        rows={6}
        hint="It stays as you write it, whatever the period or the file."
        bind:value={draft.text}
      />
    {/if}
  </form>
  {#snippet footer()}
    <Button onclick={() => (open = false)}>Cancel</Button>
    <Button variant="primary" type="submit" form={id}>Save</Button>
  {/snippet}
</Dialog>
