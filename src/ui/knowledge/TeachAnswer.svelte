<!-- Turns an answer that a person has checked, or corrected, into an example. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ThumbsUp from '@lucide/svelte/icons/thumbs-up';
  import type { Answer } from '../../engine/answer.ts';
  import { itemKey } from '../../engine/knowledge/merge.ts';
  import type { Query } from '../../engine/query/query.ts';
  import type { Plan } from '../../engine/sql/plan/schema.ts';
  import { same } from '../../engine/sql/plan/walk.ts';
  import Button from '../kit/Button.svelte';
  import { engine } from '../state/engine.ts';
  import { notices } from '../state/notices.svelte.ts';
  import { project } from './project.svelte.ts';

  interface Props {
    question: string;
    /** As it was before any repair. */
    plan: Plan;
    query?: Query;
    source: Answer['source'];
  }

  let { question, plan, query, source }: Props = $props();

  const key = $derived(itemKey('examples', { question, sql: '', dialect: 'sqlite' }));
  const isBroken = $derived(project.broken.some((each) => each.section === 'examples' && each.key === key));
  const example = $derived(
    project.knowledge.examples.find((each) => !isBroken && itemKey('examples', each) === key),
  );

  function teach(): Promise<void> {
    return notices.attempt('The example was not saved', async () => {
      await project.change({ add: { examples: [await engine.knowledge.exampleOf(question, plan, query)] } });
    });
  }
</script>

<div class="row small" role="status">
  {#if example && ((query ? same(example.query, query) : same(example.plan, plan)) || source === 'trusted')}
    <p class="saved"><Check size={14} />Saved as an example.</p>
    <Button size="small" variant="ghost" onclick={() => project.change({ remove: { examples: [example] } })}>
      Forget it
    </Button>
  {:else if source !== 'trusted'}
    <Button
      size="small"
      variant={source === 'person' ? 'primary' : 'secondary'}
      icon={ThumbsUp}
      onclick={teach}
    >
      This is right
    </Button>
    <p class="hint muted">
      Saves {source === 'person' ? 'your correction' : 'this reading'} for the question, also with another value
      or period.
    </p>
  {/if}
</div>

<style>
  div:empty {
    display: none;
  }

  .saved {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    color: var(--success);
  }

  .hint {
    flex: 1 1 12rem;
  }
</style>
