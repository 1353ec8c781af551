/** The last plan as a follow-up changes it, with the words that each change accounts for. */
import type { Catalog } from '../catalog/catalog.ts';
import { applyEdit } from '../edit/apply.ts';
import type { Change } from '../edit/controls.ts';
import { mainSelect, outputsOf } from '../edit/sources.ts';
import type { Cue, CueLink, Links, Span, Word } from '../link/links.ts';
import { covers, findPhrases, textOf } from '../link/spans.ts';
import { fold } from '../text/spelling.ts';
import { fail, PlanFault } from '../sql/plan/fault.ts';
import { aggregate, column, select } from '../sql/plan/build.ts';
import type { Expr, Plan, Select, Source } from '../sql/plan/schema.ts';
import { valuesOf } from '../sql/plan/select-parts.ts';
import { same, type Path } from '../sql/plan/walk.ts';
import phrases from './phrases.json';

export class Draft {
  readonly links: Links;
  readonly catalog: Catalog;
  plan: Plan;
  /** The kinds of change made so far. */
  readonly applied = new Set<Change['kind'] | 'replace'>();
  /** Why the result cannot be shown as sure. */
  readonly doubts: string[] = [];
  readonly #used: Span[] = [];

  /** Whether, of two columns that fit equally well, it takes the second: for the other reading. */
  readonly takesSecond: boolean;

  /** `plan` is bound. */
  constructor(plan: Plan, links: Links, catalog: Catalog, takesSecond = false) {
    this.takesSecond = takesSecond;
    this.plan = plan;
    this.links = links;
    this.catalog = catalog;
  }

  get #main(): { select: Select; at: Path } {
    return (
      mainSelect(this.plan) ??
      fail('shape', 'The last answer combines two queries, which a follow-up cannot change.')
    );
  }

  /** The select that reads the tables. */
  get select(): Select {
    return this.#main.select;
  }

  get isNested(): boolean {
    return this.#main.at.length > 0;
  }

  apply(change: Change, at: Path = this.#main.at): void {
    const result = applyEdit(this.plan, { ...change, at }, this.catalog);
    if (!result.ok)
      throw new PlanFault(result.errors[0] ?? { kind: 'shape', message: 'The change does not fit.' });
    this.plan = result.plan;
    this.applied.add(change.kind);
  }

  /** Applies a change to the select at `path` within the main one. */
  applyWithin(path: Path, change: Change): void {
    this.apply(change, [...this.#main.at, ...path]);
  }

  /** Makes the last answer the source of a new one. */
  #wrap(build: (source: Source, columns: readonly Expr[]) => Select): void {
    const columns = valuesOf(this.plan).map(({ name }) => column('answer', name));
    this.replaceWith(build({ kind: 'query', query: this.plan, alias: 'answer' }, columns));
  }

  /** Sums up the rows of the last answer: one of its outputs, or else their number. */
  summarise(fn: string, index?: number): void {
    this.#wrap((from, columns) =>
      select([aggregate(fn, ...columns.filter((_, at) => at === index))], { from }),
    );
  }

  replaceWith(plan: Plan): void {
    this.plan = plan;
    this.applied.add('replace');
  }

  /** Sorts the rows that the limit kept. */
  sortAnswer(keys: readonly Expr[], descending: boolean): void {
    for (const term of keys) this.apply({ kind: 'add-output', term });
    const shown = outputsOf(this.select);
    this.#wrap((from, columns) => {
      const orderBy = keys.flatMap((key) => columns[shown.findIndex((expr) => same(expr, key))] ?? []);
      return select(columns, { from, orderBy: orderBy.map((expr) => ({ expr, descending })) });
    });
  }

  use(...spans: ((Span & { readonly doubt?: string }) | undefined)[]): void {
    for (const span of spans) {
      if (span) this.#used.push(span);
      if (span?.doubt) this.doubts.push(span.doubt);
    }
  }

  isFree({ from, to }: Span): boolean {
    return !this.#used.some((span) => span.from < to && from < span.to);
  }

  free<Link extends Span>(links: readonly Link[]): Link[] {
    return links.filter((link) => this.isFree(link));
  }

  cue(...kinds: Cue[]): CueLink | undefined {
    return this.free(this.links.cues).find(({ cue }) => kinds.includes(cue));
  }

  reads({ from, to }: Span): string {
    return this.links.words
      .slice(from, to)
      .map((word) => word.reads)
      .join(' ')
      .trim();
  }

  typed(span: Span): string {
    return textOf(this.links.question, this.links.words, span);
  }

  /** Where the question holds one of `wanted`, the longest first. */
  find(wanted: readonly string[]): Span[] {
    const keys = this.links.words.map((word) => word.reads);
    const found = findPhrases(keys, new Map(wanted.map((phrase) => [fold(phrase), true])));
    const isLiteral = (span: Span): boolean =>
      this.links.values.some(
        (value) =>
          value.score >= 0.9 && value.to - value.from > 1 && !this.isIdle(value) && covers(value, span.from),
      );
    return found.filter((span) => !isLiteral(span)).sort((a, b) => a.from - b.from || b.to - a.to);
  }

  says(kind: keyof typeof phrases): Span | undefined {
    return this.find(phrases[kind])[0];
  }

  /** Whether only stop words stand between two places. */
  adjoins(from: number, to: number): boolean {
    return from <= to && this.links.words.slice(from, to).every(({ role }) => role === 'stop');
  }

  /** Whether the words only steer the follow-up, though some title in the data may spell them. */
  isIdle({ from, to }: Span): boolean {
    return this.links.words
      .slice(from, to)
      .every(
        ({ text, role }, at) => role === 'stop' || phrases.idle.includes(from + at === 0 ? fold(text) : text),
      );
  }

  /** The words that mean something and that no change has accounted for. */
  leftOver(): (Word & Span)[] {
    const idle = [
      ...this.find(phrases.idle),
      ...this.links.cues.filter(({ cue }) => cue === 'group' || cue === 'both'),
    ];
    return this.links.words
      .map((word, at) => ({ ...word, from: at, to: at + 1 }))
      .filter(
        (word) => word.role !== 'stop' && this.isFree(word) && !idle.some((span) => covers(span, word.from)),
      );
  }
}
