<!-- Works out where a change came from, and shows it. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { capitalised } from '../../engine/text/wording.ts';
  import type { Change } from '../../report/why/change.ts';
  import type { WhyView } from '../../session/analysis.ts';
  import PinButton from '../boards/PinButton.svelte';
  import Notice from '../kit/Notice.svelte';
  import Progress from '../kit/Progress.svelte';
  import { engine } from '../state/engine.ts';
  import { messageOf } from '../state/notices.svelte.ts';
  import { settings } from '../state/settings.svelte.ts';
  import Breakdown from './Breakdown.svelte';
  import { answerOpener } from './open-answer.ts';

  interface Props {
    find: (signal: AbortSignal) => Change | Promise<Change>;
    /** Why the answer that it splits is unsure. */
    doubt?: string;
    /** Warnings that the answer shows itself. */
    known?: readonly string[];
    /** Called on Cancel, and when one of its lines opens elsewhere. */
    onleave: () => void;
  }

  let { find, doubt, known, onleave }: Props = $props();

  const openAnswer = answerOpener();
  let why = $state.raw<WhyView>();
  let failure = $state<string>();
  let done = $state<number>();

  onMount(() => {
    const stop = new AbortController();
    const { signal } = stop;
    Promise.resolve(find(signal))
      .then((change) =>
        engine.analysis.explain(change, settings.values.fixes, signal, (share) => void (done = share)),
      )
      .then(
        (found) => (why = found),
        (error: unknown) => (failure = messageOf(error)),
      );
    return () => stop.abort();
  });
</script>

<section class="stack" aria-label="Where the change came from" aria-busy={!why && !failure}>
  {#if why}
    {const { measure, query } = $derived(why)}
    <Breakdown
      {why}
      {known}
      onopen={(title, reading) => (openAnswer(title, { ...reading, doubt }), onleave())}
    />
    <div class="row">
      <PinButton
        label="Pin this split"
        make={() => ({
          id: crypto.randomUUID(),
          kind: 'why',
          title: `${capitalised(measure)}: where the change came from`,
          query,
          doubt,
          width: 6,
        })}
      />
    </div>
  {:else if failure}
    <Notice tone="warning">{failure}</Notice>
  {:else}
    <Progress label="Splitting the change" value={done} oncancel={onleave} />
  {/if}
</section>

<style>
  section {
    --gap: var(--space-1);
  }
</style>
