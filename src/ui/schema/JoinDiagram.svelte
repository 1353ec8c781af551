<!-- The joins as a picture, and as a list that says the same in words. -->
<script lang="ts">
  import type { JoinEdge, KeyEnd } from '../../engine/catalog/catalog.ts';
  import Badge from '../kit/Badge.svelte';
  import { href } from '../shell/route.svelte.ts';
  import { layOut } from './diagram-layout.ts';

  let { joins }: { joins: readonly JoinEdge[] } = $props();

  const origins = { 'foreign-key': 'declared', user: 'confirmed', inferred: 'inferred' };
  const mostDrawn = 60;
  const uid = $props.id();
  const diagram = $derived(joins.length <= mostDrawn ? layOut(joins) : undefined);

  function key({ table, columns }: KeyEnd): string {
    return `${table}.${columns.join(' + ')}`;
  }
</script>

<section class="card stack" aria-labelledby={uid}>
  <div class="row">
    <h2 id={uid} class="grow">Joins</h2>
    <span class="legend"><svg width="26" height="8"><path d="M0,4 h26" class="line" /></svg>Declared</span>
    <span class="legend">
      <svg width="26" height="8"><path d="M0,4 h26" class="line inferred" /></svg>Inferred from the data
    </span>
  </div>
  {#if diagram}
    <div class="picture">
      <svg
        role="group"
        aria-label="Diagram of joins"
        viewBox="0 0 {diagram.width} {diagram.height}"
        style:max-width="{diagram.width}px"
        style:min-width="{diagram.width * 0.75}px"
      >
        <marker
          id="{uid}-arrow"
          viewBox="0 0 8 8"
          refX="8"
          refY="4"
          markerWidth="5"
          markerHeight="5"
          orient="auto"
        >
          <path d="M0,0 L8,4 L0,8 z" />
        </marker>
        {#each diagram.lines as { join, path }, index (index)}
          <path d={path} class={['line', join.origin]} marker-end="url(#{uid}-arrow)">
            <title>{key(join.from)} → {key(join.to)}</title>
          </path>
        {/each}
        {#each diagram.boxes as { name, label, x, y, width, height } (name)}
          <a href={href('schema', name)}>
            <rect x={x - width / 2} y={y - height / 2} {width} {height} rx="8" />
            <text {x} {y}>{label}</text>
          </a>
        {/each}
      </svg>
    </div>
  {:else}
    <p class="muted">There are too many joins for one picture. Open a table to see its own.</p>
  {/if}
  <details class="small">
    <summary class="muted">The keys of each join</summary>
    <ul class="plain-list" aria-label="Joins">
      {#each joins as { from, to, origin, cardinality, overlap }, index (index)}
        <li class="row">
          <span class="keys">{key(from)} → {key(to)}</span>
          <span class="muted">
            {cardinality.replaceAll('-', ' ')}{overlap === undefined
              ? ''
              : `, ${Math.floor(overlap * 100)}% of values found`}
          </span>
          <Badge tone={origin === 'inferred' ? 'warning' : 'neutral'}>{origins[origin]}</Badge>
        </li>
      {/each}
    </ul>
  </details>
</section>

<style>
  .picture {
    overflow-x: auto;
  }
  .picture svg {
    display: block;
    margin-inline: auto;
  }
  .legend {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    margin-right: var(--space-2);
    color: var(--text-muted);
    font-size: var(--text-xs);
  }
  .line {
    fill: none;
    stroke: var(--text-muted);
    stroke-width: 1.3;
  }
  .inferred {
    stroke: var(--warning);
    stroke-dasharray: 5 4;
  }
  marker {
    fill: var(--text-muted);
  }
  rect {
    fill: var(--surface-sunken);
    stroke: var(--border-strong);
  }
  a:hover rect {
    fill: var(--accent-soft);
    stroke: var(--accent);
  }
  text {
    fill: var(--text);
    font-size: 13px;
    font-weight: 500;
    text-anchor: middle;
    dominant-baseline: central;
  }
  li {
    padding-block: var(--space-2);
    border-bottom: 1px solid var(--border);
  }
  .keys {
    flex: 1 1 16rem;
    overflow-wrap: anywhere;
  }
</style>
