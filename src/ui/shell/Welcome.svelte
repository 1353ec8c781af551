<!-- The first screen. -->
<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import FileUp from '@lucide/svelte/icons/file-up';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import Lock from '@lucide/svelte/icons/lock';
  import ScanSearch from '@lucide/svelte/icons/scan-search';
  import Button from '../kit/Button.svelte';
  import { pickFiles } from './FilePicker.svelte';
  import { openSample, sampleQuestions } from './sample.ts';

  let opening = $state(false);

  const promises = [
    {
      icon: Lock,
      title: 'Private',
      text: 'There is no server. Your files stay in this tab, and it works offline after one visit.',
    },
    {
      icon: ScanSearch,
      title: 'Checkable',
      text: 'Each answer comes with its reading in plain English and its SQL. Change any part.',
    },
    {
      icon: ListChecks,
      title: 'Candid',
      text: 'It looks for double counting, NULL traps and ties, and says so when it is unsure.',
    },
  ];

  async function trySample(question?: string): Promise<void> {
    opening = true;
    await openSample(question);
    opening = false;
  }
</script>

<div class="view welcome">
  <div class="hero">
    <h1>Ask your data <span>in plain words</span></h1>
    <p class="muted">Drop a file, ask a question, and get an answer that you can check.</p>
  </div>

  <div class="ways">
    <button type="button" class="drop" onclick={pickFiles}>
      <span class="glyph"><FileUp size={24} /></span>
      <strong>Drop files here, or <span>browse</span></strong>
      <span class="muted small">SQLite, Parquet, CSV, Excel, JSON, Arrow or DuckDB</span>
    </button>

    <section class="card stack" aria-labelledby="sample-title">
      <div>
        <h2 id="sample-title">No file at hand?</h2>
        <p class="muted small">Chinook is a music store: artists, tracks, customers and invoices.</p>
      </div>
      <ul class="plain-list">
        {#each sampleQuestions as question (question)}
          <li>
            <button type="button" class="question" disabled={opening} onclick={() => trySample(question)}>
              <span class="grow">{question}</span>
              <ArrowRight size={14} />
            </button>
          </li>
        {/each}
      </ul>
      <Button disabled={opening} onclick={() => trySample()}>Open the Chinook sample</Button>
    </section>
  </div>

  <ul class="plain-list promises">
    {#each promises as { icon: Glyph, title, text } (title)}
      <li>
        <h2><Glyph size={16} />{title}</h2>
        <p class="muted small">{text}</p>
      </li>
    {/each}
  </ul>
</div>

<style>
  .welcome {
    gap: clamp(1.5rem, 5vh, 2.75rem);
    max-width: 58rem;
    margin-block: auto;
  }
  .hero {
    padding-top: var(--space-4);
    text-align: center;
    text-wrap: balance;
  }
  h1 {
    font-size: clamp(1.9rem, 5vw, 3rem);
    font-weight: 700;
    letter-spacing: -0.035em;
    line-height: 1.1;
  }
  h1 span,
  strong span,
  h2 :global(svg) {
    color: var(--accent);
  }
  h1 span {
    display: inline-block;
  }
  @media (max-width: 720px) {
    h1 span {
      display: block;
    }
  }
  .hero p {
    margin-top: var(--space-3);
    font-size: clamp(1rem, 2vw, 1.125rem);
  }
  .ways,
  .promises {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 17rem), 1fr));
    gap: var(--space-4);
  }
  .drop {
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: var(--space-1);
    padding: var(--space-5);
    border: 1.5px dashed var(--border-strong);
    border-radius: var(--radius-lg);
    background: var(--surface);
    text-align: center;
    transition: 0.15s;
  }
  .drop:hover {
    border-color: var(--accent);
  }
  .drop strong {
    font-size: var(--text-lg);
    font-weight: 600;
  }
  .glyph {
    display: flex;
    margin-bottom: var(--space-3);
    padding: 0.875rem;
    border-radius: 50%;
    background: var(--accent-soft);
    color: var(--accent);
  }
  .question {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    padding: var(--space-2) 0;
    border-top: 1px solid var(--border);
  }
  .question:hover,
  .question :global(svg) {
    color: var(--accent);
  }
  .promises {
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 13rem), 1fr));
    gap: var(--space-5);
    padding-inline: var(--space-2);
  }
  .promises h2 {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    margin-bottom: var(--space-1);
    font-size: var(--text-md);
  }
</style>
