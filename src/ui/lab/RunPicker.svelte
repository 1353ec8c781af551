<script lang="ts">
  import type { RunRecord } from '../../lab/run/run.ts';
  import type { Overview } from '../../session/lab-benchmark.ts';
  import { runName, timeText } from './runs.ts';

  interface Props {
    label: string;
    overview: Overview;
    among: readonly RunRecord[];
    chosen: RunRecord;
    onchoose: (id: string) => void;
  }

  let { label, overview, among, chosen, onchoose }: Props = $props();
</script>

<label class="row small">
  {label}
  <select bind:value={() => chosen.run.id, onchoose}>
    {#each among as { run } (run.id)}
      <option value={run.id}>{runName(run, overview)}, {timeText(run.startedAt)}</option>
    {/each}
  </select>
</label>
