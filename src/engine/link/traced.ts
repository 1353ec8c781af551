/** Links a question, and records for the inspector what each of its words was taken for. */
import type { Context } from '../context.ts';
import { link } from './link.ts';
import type { Links, Span } from './links.ts';
import { textOf } from './spans.ts';

const mostForOneSpan = 3;

interface Sense extends Span {
  readonly kind: string;
  readonly means: string;
  readonly match?: string;
  readonly score?: number;
}

function sensesOf({ names, values, numbers, periods, cycles, terms, cues }: Links): Sense[] {
  return [
    ...names.map((name) => ({
      ...name,
      kind: name.formula ? 'definition' : name.column === undefined ? 'table' : 'column',
      means: name.column === undefined ? name.table : `${name.table}.${name.column}`,
    })),
    ...values.map((value) => ({
      ...value,
      kind: 'value',
      means: `${value.table}.${value.column} = ${String(value.values[0]).slice(0, 80)}`,
    })),
    ...numbers.map((number) => ({
      ...number,
      kind: 'number',
      means: `${number.value} ${number.unit ?? ''}`.trim(),
    })),
    ...periods.map((period) => ({
      ...period,
      kind: 'period',
      means: `from ${period.start}, before ${period.end}`,
    })),
    ...cycles.map((cycle) => ({ ...cycle, kind: cycle.part, means: String(cycle.value) })),
    ...terms.map((term) => ({ ...term, kind: 'definition', means: term.name })),
    ...cues.map((cue) => ({ ...cue, kind: 'cue', means: cue.cue })),
  ];
}

export async function tracedLink(question: string, context: Context): Promise<Links> {
  const record = context.trace.begin('link');
  const links = await link(question, context);
  const output = sensesOf(links)
    .sort((a, b) => a.from - b.from || b.to - a.to || (b.score ?? 1) - (a.score ?? 1))
    .filter(
      ({ from, to }, at, all) =>
        all[at - mostForOneSpan]?.from !== from || all[at - mostForOneSpan]?.to !== to,
    )
    .map(({ kind, means, match, score, ...span }) => ({
      words: textOf(links.question, links.words, span),
      kind,
      means,
      ...(match && { match, score }),
    }));
  record({ input: question, output });
  return links;
}
