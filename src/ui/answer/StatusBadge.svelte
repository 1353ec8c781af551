<script lang="ts">
  import Ban from '@lucide/svelte/icons/ban';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark';
  import Pencil from '@lucide/svelte/icons/pencil';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import type { Answer } from '../../engine/answer.ts';
  import Badge from '../kit/Badge.svelte';

  const looks = {
    answered: { tone: 'success', icon: CircleCheck, text: 'Answered' },
    uncertain: { tone: 'warning', icon: CircleQuestionMark, text: 'Uncertain' },
    refused: { tone: 'neutral', icon: Ban, text: 'Not answered' },
    error: { tone: 'danger', icon: CircleAlert, text: 'Did not finish' },
    notRun: { tone: 'warning', icon: CircleQuestionMark, text: 'Not run' },
    trusted: { tone: 'success', icon: ShieldCheck, text: 'Trusted query' },
    person: { tone: 'info', icon: Pencil, text: 'As you set it' },
  } as const;

  let { answer }: { answer: Pick<Answer, 'status' | 'source' | 'findings'> } = $props();
  const { status, source } = $derived(answer);
  const look = $derived(
    answer.findings.some(({ kind }) => kind === 'not-run')
      ? looks.notRun
      : looks[status === 'answered' && (source === 'trusted' || source === 'person') ? source : status],
  );
</script>

<Badge tone={look.tone} icon={look.icon}>{look.text}</Badge>
