/** Measures, and the calculations on a summary's figures. */
import { aggregates, type Expr } from '../query.ts';
import { isMeasure } from '../sorts.ts';
import { is, rowsOf } from '../tree.ts';
import { conditionMenu } from './conditions.ts';
import { menu, option, variants, type Menu, type Option, type Site, type Then } from './menu.ts';
import { choices, durationOption, fieldsAt, quantitiesAt, valuesAt } from './values.ts';

export function countAt({ sight }: Site): Expr {
  return sight.groups ? { kind: 'count' } : { kind: 'count', of: rowsOf(sight.table) };
}

export function aggregatesOf(of: Expr): Expr[] {
  const all = aggregates.map((fn): Expr => ({ kind: 'aggregate', fn, of }));
  return [...all, { kind: 'percentile', of, percent: 90 }];
}

/** What a measure of this kind can be taken of. */
export function measuredOptions(site: Site, measure: Expr, then: Then): Option[] {
  const fn = is(measure, 'aggregate') ? measure.fn : measure.kind === 'count' ? 'distinct' : 'sum';
  if (fn === 'distinct')
    return choices(site, valuesAt(site, 'rows', 'text', 'number', 'date', 'label'), then);
  const dates = fn === 'min' || fn === 'max' ? valuesAt(site, 'date') : [];
  return [...choices(site, [...quantitiesAt(site), ...dates], then), ...durationOption(site, then)];
}

export function measureMenu(site: Site, then: Then): Menu {
  const named = fieldsAt(site).filter((field) => !site.sight.groups && isMeasure(site.catalog, field));
  const of = (measure: Expr): Menu =>
    menu(
      'Of',
      measuredOptions(site, measure, (of) => then({ ...measure, of } as Expr)),
    );
  const quantity = (name: string, next: Then): Menu => menu(name, choices(site, quantitiesAt(site), next));
  const correlation = (): Menu =>
    quantity('Between', (left) => quantity('And', (right) => then({ kind: 'correlation', left, right })));
  return menu(
    'Which figure',
    option(site.phrases.text(countAt(site)), () => then(countAt(site))),
    variants(site, named, then),
    variants(site, aggregatesOf({ kind: 'literal', value: 0 }), of),
    option('correlation', correlation),
  );
}

/** The ways to build on a measure. */
export function measureOptions(site: Site, of: Expr, then: Then): Option[] {
  const tested = (kind: 'where' | 'rate') => () => conditionMenu(site, (test) => then({ kind, of, test }));
  const over: Then = (right) => then({ kind: 'arithmetic', op: '/', left: of, right });
  const units = valuesAt(site, 'rows', 'text');
  return [
    option('only where', tested('where'), 'Or'),
    option('as a percentage, where', tested('rate'), 'Or'),
    option(
      'per',
      () =>
        menu(
          'Per',
          choices(site, units, (unit) => over({ kind: 'count', of: unit })),
        ),
      'Or',
    ),
    option('divided by', () => measureMenu(site, over), 'Or'),
    option('another figure', () => measureMenu(site, then), 'Or'),
  ];
}

export function changesOf(of: Expr, lag?: 'year'): Expr[] {
  const forms = ['percent', 'amount', 'previous'] as const;
  return forms.map((as) => ({ kind: 'change', of, as, ...(lag && { lag }) }));
}

export function calculationsOf(of: Expr): Expr[] {
  return [
    { kind: 'share', of, within: [] },
    { kind: 'running', of },
    ...(['avg', 'sum'] as const).map((fn): Expr => ({ kind: 'rolling', fn, of, periods: 3 })),
    { kind: 'rank', of, down: true, within: [] },
    { kind: 'rank', of, within: [] },
  ];
}
