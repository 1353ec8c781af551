<!-- Before long or counted work: what it will cost, and where it must stop. -->
<script lang="ts">
  import { costText } from '../../lab/run/meter.ts';
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import { lab, type Task } from './lab.svelte.ts';

  let { task }: { task: Task } = $props();
  const uid = $props.id();

  let open = $state(true);
  let minutes = $state<number | null>(null);
  let tokens = $state<number | null>(null);

  function start(event: SubmitEvent): void {
    event.preventDefault();
    void lab.start(task, { minutes: minutes ?? undefined, tokens: tokens ?? undefined });
    open = false;
  }
</script>

<Dialog bind:open title={task.title} onclose={() => (lab.proposed = undefined)}>
  <form id={uid} class="stack" onsubmit={start}>
    {#if task.note}<p>{task.note}</p>{/if}
    {#if task.estimate}
      <p>
        Expect about <strong>{costText(task.estimate)}</strong>.
        <span class="muted">
          {task.estimate.measured
            ? 'This comes from an earlier run on this machine.'
            : 'This is a rough guess, as nothing like it has been timed here.'}
        </span>
      </p>
    {/if}
    <div class="row">
      <label class="field grow">
        Stop after minutes
        <input type="number" min="0.01" step="any" placeholder="No limit" bind:value={minutes} />
      </label>
      {#if task.estimate?.tokens}
        <label class="field grow">
          Stop after tokens
          <input type="number" min="1" placeholder="No limit" bind:value={tokens} />
        </label>
      {/if}
    </div>
  </form>
  {#snippet footer()}
    <Button onclick={() => (open = false)}>Cancel</Button>
    <Button variant="primary" type="submit" form={uid}>Start</Button>
  {/snippet}
</Dialog>
