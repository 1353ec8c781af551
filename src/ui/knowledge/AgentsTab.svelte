<script lang="ts">
  import Badge from '../kit/Badge.svelte';
  import Notice from '../kit/Notice.svelte';
  import { agents } from './agents.svelte.ts';
</script>

<p class="muted">
  An agent can ask questions of this data, read its schema and values, and store definitions. It cannot change
  rows, and its SQL is checked as a model's is. It reaches a hidden column only through a view, a measure or a
  saved query that uses it.
</p>

<section class="card stack">
  <h2>In this browser</h2>
  {#if agents.isPossible}
    <label class="row">
      <input
        type="checkbox"
        aria-describedby="agents-help"
        checked={agents.isOn}
        onchange={({ currentTarget }) => (currentTarget.checked ? agents.offer() : agents.withdraw())}
      />
      Let the browser's agents use this workspace
    </label>
    <p id="agents-help" class="muted small">
      An agent may send what it reads, rows included, to the service that runs it. This ends when you reload
      or change workspace. Every call goes into the audit log.
    </p>
  {:else}
    <Notice>This browser does not offer WebMCP, through which a page gives tools to an agent.</Notice>
  {/if}
  {#if agents.calls.length > 0}
    <ul class="plain-list stack small" aria-label="Latest calls">
      {#each agents.calls as { name, input, ok }, at (at)}
        <li>
          <Badge tone={ok ? 'neutral' : 'warning'}>{name}{ok ? '' : ' failed'}</Badge>
          <code class="truncate">{input}</code>
        </li>
      {/each}
    </ul>
  {/if}
</section>

<section class="card stack">
  <h2>From the command line</h2>
  <p class="muted small">
    The same tools, as an MCP server on stdio. Export the project to take its knowledge along.
  </p>
  <pre class="code">npm run -s cli -- mcp --db FILE --project PROJECT.zip</pre>
</section>

<style>
  section {
    padding: var(--space-4);
  }
  h2 {
    font-size: inherit;
  }
  li {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }
  pre {
    white-space: pre-wrap;
  }
</style>
