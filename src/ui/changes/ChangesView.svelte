<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { onMount, untrack } from 'svelte';
  import { changeLimits } from '../../engine/writes/plan.ts';
  import { changeSwitches } from '../../store/changes.ts';
  import Working from '../answer/Working.svelte';
  import { workspaces } from '../files/workspaces.svelte.ts';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { notices } from '../state/notices.svelte.ts';
  import ChangeHistory from './ChangeHistory.svelte';
  import ChangePreview from './ChangePreview.svelte';
  import { changes } from './changes.svelte.ts';
  import Phrasings from './Phrasings.svelte';
  import RequestBox from './RequestBox.svelte';

  let box = $state<RequestBox>();
  const followed = $derived(`${workspaces.id} ${changes.database?.id}`);
  const follow = () => notices.attempt('Could not read the record of changes', () => changes.follow());

  $effect(() => {
    if (followed) void untrack(follow);
  });

  onMount(() => {
    const stop = changeSwitches.watch(follow);
    return () => {
      stop();
      // Another view may put other words in the box, which the preview must not seem to stand for.
      changes.discard();
    };
  });
</script>

<div class="view">
  <div class="row">
    <h1 class="grow">Changes</h1>
    {#if !changes.obstacle && changes.enabled !== null}
      <label class="row small">
        <input
          type="checkbox"
          role="switch"
          checked={changes.enabled}
          disabled={changes.storing}
          onchange={({ currentTarget: { checked } }) =>
            notices.attempt('Could not keep the setting', () => changes.turn(checked))}
        />
        Allow changes
      </label>
    {/if}
    {#if changes.database}
      <Button icon={Download} collapse disabled={changes.storing} onclick={() => changes.download()}>
        Download database
      </Button>
    {/if}
  </div>

  {#if changes.obstacle}
    <Notice title="This data cannot be changed">{changes.obstacle}</Notice>
  {:else if changes.enabled}
    <RequestBox bind:this={box} />
    <div aria-live="polite" class="visually-hidden">
      {changes.outcome?.ok ? `Preview ready. ${changes.outcome.change.reading}` : ''}
    </div>
    {#if changes.previewing || changes.outcome}
      <section class="card stack" aria-label="Preview" aria-busy={changes.previewing || changes.storing}>
        {#if !changes.outcome}
          <Working label="Trying the change on a copy" oncancel={() => changes.discard()} />
        {:else if changes.outcome.ok}
          <ChangePreview preview={changes.outcome} ondone={() => box?.focus()} />
        {:else}
          {#if changes.outcome.reading}<p>{changes.outcome.reading}</p>{/if}
          <Notice tone="danger" title="Refused: nothing was changed">{changes.outcome.reason}</Notice>
        {/if}
      </section>
    {/if}
    {#if !changes.previewing && !changes.outcome?.ok}<Phrasings />{/if}
  {:else if changes.enabled === false}
    <section class="card stack" aria-labelledby="changes-off">
      <h2 id="changes-off">Changes are off</h2>
      <p>
        Turn on “Allow changes” to add, update and delete rows of {changes.database?.file.name}, in plain
        words or in SQL. Questions and the SQL console stay read-only.
      </p>
      <ul class="muted">
        <li>
          Each change is tried on a copy first, and shows every row that it touches, up to {changeLimits.rows}.
        </li>
        <li>Once you confirm, it is stored in this browser, where you can undo it.</li>
        <li>The file on your disk is never touched. Download the database to keep your changes.</li>
      </ul>
    </section>
  {/if}
  {#if changes.history.length > 0}<ChangeHistory />{/if}
</div>

<style>
  label {
    min-height: 2rem;
    padding-inline: var(--space-2);
    font-weight: 500;
    cursor: pointer;
  }
  input {
    width: 2rem;
    height: 1.125rem;
    margin: 0;
    border-radius: 1rem;
    background: radial-gradient(circle, var(--surface) 0.4rem, transparent 0.44rem) left / 1.125rem no-repeat
      var(--text-muted);
    appearance: none;
    cursor: inherit;
    transition: background-position 0.12s;
  }
  input:checked {
    background-color: var(--accent);
    background-position: right;
  }
  @media (forced-colors: active) {
    input {
      appearance: auto;
    }
  }
  section ul {
    margin: 0;
    padding-left: var(--space-4);
  }
  section p {
    overflow-wrap: anywhere;
  }
</style>
