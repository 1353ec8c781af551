/** A split change, in sentences. They say where it lies, and never why. */
import { capitalised, list } from '../../engine/text/wording.ts';
import type { Split } from '../../report/why/explain.ts';
import type { WhyView } from '../../session/analysis.ts';
import { percent, relativeChange, writerFor } from './figures.ts';

/** Below this, what a segment adds beyond its size is not worth a headline. */
const leastConcentration = 0.3;

export function changeSentence({
  measure,
  among,
  from,
  to,
  before,
  after,
  level,
  difference,
}: WhyView): string {
  const write = writerFor(level, [before, after]);
  const subject = `${capitalised(measure)}${among ? `, where ${among},` : ''}`;
  if (write(before) === write(after)) return `${subject} was ${write(after)} in both ${from} and ${to}.`;
  const size = writerFor({ ...difference, signed: false }, [before, after])(Math.abs(after - before));
  const relative = relativeChange(before, after, difference).slice(1);
  const moved = `${after < before ? 'fell' : 'rose'} by ${size}${relative && ` (${relative})`}`;
  return `${subject} ${moved}, from ${write(before)} in ${from} to ${write(after)} in ${to}.`;
}

export function splitSentence({ name, lines, concentration, isScattered }: Split, why: WhyView): string {
  const [lead] = lines;
  if (isScattered) return `No one ${name} stands out: several moved about as much.`;
  if (!lead || concentration < leastConcentration)
    return `No ${name} stands out: each moved about in line with its size.`;
  const moved = why.after - why.before;
  const amount = writerFor(why.difference, [lead.change, moved])(lead.change);
  const share = lead.change / moved;
  if (!(share > 0 && Number.isFinite(share)))
    return `By ${name}, ${lead.label} stands out: at ${amount}, it ${share < 0 ? 'went the other way' : 'did not move with the whole'}.`;
  const part = share > 1.005 ? ', more than the whole change' : `, or ${percent(share)} of the change`;
  return `By ${name}, ${lead.label} stands out: it accounts for ${amount}${part}.`;
}

export function whyNotes({ isRate, overlapping, untried, notes }: WhyView): string {
  return [
    isRate &&
      'Rate is the part due to a segment’s own figure, and mix the part due to its weight. They add up before rounding.',
    'This shows where the change came from, not what caused it.',
    ...notes,
    overlapping.length > 0 && `Not split by ${list(overlapping, 'or')}, whose parts would not add up.`,
    untried.length > 0 && `Not tried: ${list(untried)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
