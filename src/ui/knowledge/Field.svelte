<!-- A labelled line of text, or several lines, with a hint below. -->
<script lang="ts">
  interface Props {
    label: string;
    value: string;
    hint?: string;
    placeholder?: string;
    required?: boolean;
    rows?: number;
    code?: boolean;
  }

  let { label, value = $bindable(), hint, placeholder, required, rows, code }: Props = $props();
  const id = $props.id();

  const shared = $derived({
    id,
    placeholder,
    required,
    autocomplete: 'off' as const,
    'aria-describedby': hint && `${id}-hint`,
    // Spaces alone would pass `required`.
    onblur: () => (value = value.trim() && value),
  });
</script>

<div class="field">
  <label for={id}>{label}</label>
  {#if rows}
    <textarea
      {...shared}
      {rows}
      class={{ sql: code }}
      spellcheck={!code}
      autocapitalize={code ? 'off' : undefined}
      bind:value></textarea>
  {:else}
    <input {...shared} pattern={required ? '.*\\S.*' : undefined} bind:value />
  {/if}
  {#if hint}<p id="{id}-hint" class="muted">{hint}</p>{/if}
</div>

<style>
  textarea {
    resize: vertical;
  }

  .sql {
    font-family: var(--font-mono);
    font-variant-ligatures: none;
  }
</style>
