<script lang="ts">
  import { diffOf, type Lesson } from '../../lab/coach/lesson.ts';

  let { lesson }: { lesson: Lesson } = $props();
  const { where, added } = $derived(diffOf(lesson));
</script>

<div>
  <code class="muted">{where}</code>
  <ins><code>+ {added}</code></ins>
</div>

<style>
  div {
    flex: 1 1 18rem;
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius-sm);
  }
  code {
    display: block;
    padding: 2px var(--space-2);
    background: var(--surface-sunken);
  }
  ins {
    text-decoration: none;
  }
  ins code {
    background: var(--success-soft);
    color: var(--success);
  }
</style>
