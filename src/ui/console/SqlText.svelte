<script lang="ts">
  import { SQLite } from '@codemirror/lang-sql';
  import { classHighlighter, highlightCode } from '@lezer/highlight';

  let { sql }: { sql: string } = $props();

  const tokens = $derived.by(() => {
    const found: { text: string; classes?: string }[] = [];
    highlightCode(
      sql,
      SQLite.language.parser.parse(sql),
      classHighlighter,
      (text, classes) => found.push({ text, classes }),
      () => found.push({ text: '\n' }),
    );
    return found;
  });
</script>

<pre class="code">{#each tokens as { text, classes }, index (index)}<span class={classes}>{text}</span
    >{/each}</pre>
