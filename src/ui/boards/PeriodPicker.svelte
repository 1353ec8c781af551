<script lang="ts">
  import CalendarRange from '@lucide/svelte/icons/calendar-range';
  import { movedBy } from '../../engine/query/periods.ts';
  import { same } from '../../engine/sql/plan/walk.ts';
  import type { BoardPeriod } from '../../report/board.ts';
  import type { Frame } from '../../report/frame.ts';
  import Button from '../kit/Button.svelte';
  import MenuItem from '../kit/MenuItem.svelte';
  import Popover from '../kit/Popover.svelte';

  interface Props {
    period?: BoardPeriod;
    frame?: Frame;
    onchoose: (period?: BoardPeriod) => void;
  }

  let { period, frame, onchoose }: Props = $props();

  const options = $derived(frame?.periods ?? []);
  const label = $derived.by(() => {
    if (!period) return 'All time';
    return period.kind === 'latest'
      ? `Latest ${period.whole ? 'whole ' : ''}${period.unit}${frame?.period ? `: ${frame.period}` : ''}`
      : (frame?.period ?? 'Period');
  });
  let isCustom = $state(false);
  let first = $state('');
  let last = $state('');
</script>

<Popover label="Period">
  {#snippet trigger(opens)}
    <Button icon={CalendarRange} title="Period" onclick={() => (isCustom = false)} {...opens}>
      <span class="visually-hidden">Period:</span>
      {label}
    </Button>
  {/snippet}
  {#snippet children(close)}
    {#if isCustom}
      <form
        class="stack"
        onsubmit={(event) => (
          event.preventDefault(),
          close(),
          onchoose({ kind: 'dates', start: first, end: movedBy(last, 'day', 1) })
        )}
      >
        <label class="field">
          From <input
            type="date"
            required
            max="9998-12-31"
            bind:value={first}
            {@attach (input) => input.focus()}
          />
        </label>
        <label class="field">
          Through <input type="date" required min={first} max="9998-12-31" bind:value={last} />
        </label>
        <Button variant="primary" type="submit">Apply</Button>
      </form>
    {:else}
      <MenuItem aria-current={!period} onclick={() => (close(), onchoose())}>All time</MenuItem>
      {#if options.length > 0}
        <MenuItem opensMenu onclick={() => (isCustom = true)}>Between two dates</MenuItem>
      {:else}
        <p class="muted">No tile has a date.</p>
      {/if}
      {#each options as option, at (at)}
        {#if option.group !== options[at - 1]?.group}<p class="eyebrow">{option.group}</p>{/if}
        <MenuItem
          aria-current={same(option.period, period)}
          onclick={() => (close(), onchoose(option.period))}
        >
          {option.label}
        </MenuItem>
      {/each}
    {/if}
  {/snippet}
</Popover>

<style>
  p,
  form {
    padding: var(--space-2) var(--space-2) 2px;
  }
  form {
    padding-bottom: var(--space-2);
  }
</style>
