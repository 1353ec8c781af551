<!-- If only the most confident answers were shown: how many questions that covers, and how many of them are wrong. -->
<script lang="ts">
  import * as Plot from '@observablehq/plot';
  import { percent } from '../../lab/score/statistics.ts';
  import type { RiskPoint, Summary } from '../../lab/score/summary.ts';

  let { series }: { series: readonly { name: string; color: string; summary: Summary }[] } = $props();
  let width = $state(0);

  const points = $derived(
    series.flatMap(({ name, summary }) => summary.risk.map((point) => ({ name, ...point }))),
  );
  const description = $derived(
    series
      .flatMap(({ name, summary }) => summary.risk.slice(-1).map((point) => told({ name, ...point })))
      .join(' '),
  );

  function told({ name, coverage, risk, confidence }: RiskPoint & { name: string }): string {
    const answers = `${percent(coverage)} of questions are answered, and ${percent(risk)} of those wrongly.`;
    return `${name}, from confidence ${confidence.toFixed(2)} up: ${answers}`;
  }

  function draw(holder: HTMLElement): void {
    if (width === 0) return;
    const place = { x: 'coverage', y: 'risk' };
    const svg = Plot.plot({
      width,
      height: 230,
      marginTop: 26,
      marginBottom: 38,
      style: { fontSize: '12px', fontFamily: 'inherit' },
      x: { domain: [0, 1], tickFormat: '.0%', ticks: 5, label: 'Questions answered' },
      y: {
        domain: [0, Math.max(0.1, ...points.map(({ risk }) => risk))],
        nice: true,
        tickFormat: '.0%',
        ticks: 5,
        grid: true,
        label: 'Wrong among them',
      },
      marks: [
        ...series
          .toReversed()
          .flatMap(({ color, summary: { risk } }) => [
            Plot.line(risk, { ...place, stroke: color, strokeWidth: 2 }),
            Plot.dot(risk.slice(-1), { ...place, fill: color }),
          ]),
        Plot.tip(points, Plot.pointer({ ...place, title: told })),
      ],
    });
    svg.style.setProperty('--plot-background', 'var(--surface)');
    for (const mark of svg.querySelectorAll('[aria-label]')) mark.removeAttribute('aria-label');
    holder.replaceChildren(svg);
  }
</script>

{#if points.length > 0}
  <div bind:clientWidth={width} role="img" aria-label="Risk and coverage. {description}" {@attach draw}></div>
{:else}
  <p class="muted small">No question was answered.</p>
{/if}
