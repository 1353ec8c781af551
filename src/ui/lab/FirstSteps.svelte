<!-- The ways to begin a benchmark. -->
<script lang="ts">
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import Plus from '@lucide/svelte/icons/plus';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import { plannerName } from '../../lab/run/run.ts';
  import type { Overview } from '../../session/lab-benchmark.ts';
  import { workspaces } from '../files/workspaces.svelte.ts';
  import Button from '../kit/Button.svelte';
  import { route } from '../shell/route.svelte.ts';
  import { sampleName } from '../shell/sample.ts';
  import { measureSample } from './benchmark.ts';
  import ImportQuestions from './ImportQuestions.svelte';
  import { lab } from './lab.svelte.ts';
  import QuestionDialog from './QuestionDialog.svelte';

  let { overview }: { overview: Overview } = $props();
  let adding = $state(false);
</script>

<p class="intro">
  A benchmark is questions whose right answers you know. Half go to a <strong>dev</strong> split, to learn
  from. The rest are sealed in a <strong>test</strong> split, which gives a score that you can quote.
</p>
<div class="ways">
  {#if workspaces.fileNames.includes(sampleName)}
    <section class="card stack sample">
      <h2>Use the sample’s benchmark</h2>
      <p class="muted small grow">
        Model-written questions on this music store. It measures what answers here now: {plannerName(
          overview.stamp,
        )}.
      </p>
      <Button
        variant="primary"
        icon={FlaskConical}
        disabled={!!lab.job}
        onclick={() => measureSample(overview)}
      >
        Measure on the sample
      </Button>
    </section>
  {/if}
  <section class="card stack">
    <h2>Write your own</h2>
    <p class="muted small grow">
      Real questions, each with the SQL that answers it. You can also save any answer as a question.
    </p>
    <Button icon={Plus} onclick={() => (adding = true)}>Add a question</Button>
  </section>
  <section class="card stack">
    <h2>Import a file</h2>
    <p class="muted small grow">sqbyl YAML, or the JSON of Spider, BIRD or EHRSQL with its databases.</p>
    <ImportQuestions />
  </section>
  <section class="card stack">
    <h2>Generate drafts</h2>
    <p class="muted small grow">Made from your tables, for you to review. They flatter the score.</p>
    <Button icon={Sparkles} onclick={() => route.go('lab', 'generate')}>Generate questions</Button>
  </section>
</div>
{#if adding}<QuestionDialog title="Add a question" onclose={() => (adding = false)} />{/if}

<style>
  .intro {
    max-width: 44rem;
    margin-block: var(--space-2);
  }
  .ways {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr));
    gap: var(--space-3);
  }
  section {
    align-items: start;
  }
  .sample {
    grid-column: 1 / -1;
  }
</style>
