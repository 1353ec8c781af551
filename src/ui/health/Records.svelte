<!-- The workspace's fingerprints, audit log and traces. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import type { HealthReport } from '../../session/health.ts';
  import { workspaces } from '../files/workspaces.svelte.ts';
  import Button from '../kit/Button.svelte';
  import { fileStem, saveFile } from '../kit/save-file.ts';
  import { engine } from '../state/engine.ts';
  import { notices } from '../state/notices.svelte.ts';

  let { report }: { report: HealthReport } = $props();
  let withContent = $state(false);

  function save(ending: string, make: () => Promise<Blob>): Promise<void> {
    return notices.attempt('The file was not saved', async () =>
      saveFile(`${fileStem(workspaces.name)}-${ending}`, await make()),
    );
  }
</script>

<div class="row">
  <div class="text">
    <h3>Audit log</h3>
    <p class="muted small">
      Every question and statement that ran in this workspace, with its values but no result rows. Entries: {report
        .log.entries}.
    </p>
  </div>
  <Button size="small" icon={Download} onclick={() => save('audit.jsonl', () => engine.health.auditLog())}>
    Save as JSONL
  </Button>
</div>
<div class="row">
  <div class="text">
    <h3>Traces</h3>
    <p class="muted small">
      The steps, times and tokens of each answer, for a tracing tool. Traces: {report.log.traces}.
    </p>
    <label class="small">
      <input type="checkbox" bind:checked={withContent} /> Include questions, prompts and SQL
    </label>
  </div>
  <Button
    size="small"
    icon={Download}
    onclick={() => save('traces.json', () => engine.health.traces(withContent))}
  >
    Save as OpenTelemetry
  </Button>
</div>
<dl class="small">
  <dt class="muted">Schema fingerprint</dt>
  <dd><code>{report.fingerprints.schema}</code></dd>
  <dt class="muted">Knowledge fingerprint</dt>
  <dd><code>{report.fingerprints.knowledge}</code></dd>
</dl>

<style>
  .text {
    flex: 1 1 16rem;
  }

  dd {
    overflow-wrap: anywhere;
  }
</style>
