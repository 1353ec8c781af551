<!-- What an empty thread teaches. -->
<script lang="ts">
  import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
  import MousePointerClick from '@lucide/svelte/icons/mouse-pointer-click';
  import TextCursorInput from '@lucide/svelte/icons/text-cursor-input';

  const tips = [
    {
      icon: TextCursorInput,
      title: 'Use the data’s words',
      text: 'Tables, columns and stored values are completed as you type.',
    },
    {
      icon: CornerDownRight,
      title: 'Follow up',
      text: '“Only 2024”, “by month instead” or “top 5” changes the last answer.',
    },
    {
      icon: MousePointerClick,
      title: 'Check it',
      text: 'Click a part of the reading to change it, or a total to see its rows.',
    },
  ];
</script>

<ul class="plain-list small">
  {#each tips as { icon: Glyph, title, text } (title)}
    <li>
      <p class="row"><Glyph size={15} />{title}</p>
      <p class="muted">{text}</p>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 13rem), 1fr));
    gap: var(--space-4) var(--space-5);
    margin-top: var(--space-5);
    padding: var(--space-5) var(--space-1) 0;
    border-top: 1px solid var(--border);
  }
  .row {
    margin-bottom: 2px;
    font-weight: 550;
  }
  .row :global(svg) {
    color: var(--accent);
  }
</style>
