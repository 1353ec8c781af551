/** The stages that a pipeline can gain. */
import type { Catalog } from '../../catalog/catalog.ts';
import type { Path } from '../../sql/plan/walk.ts';
import { capitalised } from '../../text/wording.ts';
import { sightAt } from '../check.ts';
import { phrasesAt } from '../describe/describe.ts';
import type { Expr, Pipeline, Stage, StageOf } from '../query.ts';
import { timeAxis } from '../time-axis.ts';
import { is } from '../tree.ts';
import { conditionMenu, conditionOn, conditionOptions } from './conditions.ts';
import { calculationsOf, changesOf, countAt, measureMenu } from './figures.ts';
import {
  menu,
  numberMenu,
  option,
  variants,
  type Change,
  type Menu,
  type Option,
  type Site,
  type Then,
} from './menu.ts';
import {
  choices,
  durationOption,
  groupOptions,
  measuresSomething,
  quantitiesAt,
  sortAt,
  valuesAt,
} from './values.ts';

export function siteAt(catalog: Catalog, pipeline: Pipeline, index: number): Site {
  return { catalog, sight: sightAt(catalog, pipeline, index), phrases: phrasesAt(catalog, pipeline, index) };
}

export function additionMenu(pipeline: Pipeline, path: Path, catalog: Catalog): Menu {
  const { stages } = pipeline;
  const add = (...added: Stage[]): Change => ({ edits: added.map((stage) => ({ op: 'add', path, stage })) });
  const summaryAt = stages.findLastIndex(({ kind }) => kind === 'summarise');
  const site = (at: number): Site => siteAt(catalog, pipeline, at);
  const [rows, summary, end] = [site(0), site(Math.max(summaryAt, 0)), site(stages.length)];
  const { groups } = end.sight;
  const hasRows = groups?.length !== 0;
  const figures = quantitiesAt(end).filter((value) => is(value, 'figure'));
  const grouping = (group: Expr): Stage => ({
    kind: 'summarise',
    measures: groups ? [] : [countAt(rows)],
    by: [group],
  });
  const keep: Then = (test) => add({ kind: 'keep', test });
  const group: Then = (each) => add(grouping(each));
  const measure: Then = (each) => add({ kind: 'summarise', measures: [each], by: [] });
  const derive: Then = (of) => add({ kind: 'derive', of });
  const show: Then = (value) => add({ kind: 'show', values: [value] });
  const under = (heading: string, options: Option[]): Option[] =>
    options.map((each) => ({ ...each, group: heading }));
  const ofFigure = (next: (of: Expr) => Menu) => (): Menu =>
    figures.length === 1 ? next(figures[0]!) : menu('Of', choices(end, figures, next));

  function comparisonMenu(of: Expr): Menu {
    const axis = timeAxis(catalog, groups ?? []);
    const yearly: Then = (date) =>
      add(grouping({ kind: 'period', unit: 'year', of: date }), { kind: 'derive', of: changesOf(of)[0]! });
    return menu(
      'Comparison',
      axis?.unit !== 'year' && under('With a year before', variants(end, changesOf(of, 'year'), derive)),
      under(`With the ${axis?.unit ?? 'period'} before`, variants(end, changesOf(of), derive)),
      !axis &&
        under(
          'Year on year, by',
          valuesAt(rows, 'date').map((date) => option(rows.phrases.text(date), () => yearly(date))),
        ),
    );
  }

  function calculationMenu(left: Expr): Menu {
    const others = figures
      .filter((other) => other !== left)
      .flatMap((right) => {
        const pairs: Expr[] = [
          { kind: 'growth', left, right },
          ...(['-', '+', '/'] as const).map((op): Expr => ({ kind: 'arithmetic', op, left, right })),
        ];
        return under(capitalised(`with the ${end.phrases.text(right)}`), variants(end, pairs, derive));
      });
    return menu('Calculation', variants(end, calculationsOf(left), derive), others);
  }

  const ordered = (next: Then<StageOf<'sort'>>): Menu =>
    menu(
      'By',
      choices(end, valuesAt(end, 'number', 'date', 'text', 'label'), (of) =>
        next({
          kind: 'sort',
          order: [{ of, ...((measuresSomething(end, of) || sortAt(end, of) === 'date') && { down: true }) }],
        }),
      ),
    );
  const shown = ({ order }: StageOf<'sort'>): Stage => ({ kind: 'show', values: order.map(({ of }) => of) });
  const top = (): Menu =>
    numberMenu('How many', [1, 3, 5, 10, 20], (count) =>
      ordered((sort) => add({ ...sort, kind: 'top', count, within: [] }, shown(sort))),
    );
  const again: Then = (each) => {
    const node = [
      ...stages.filter(({ kind }) => kind !== 'show'),
      { kind: 'summarise', measures: [each], by: [] },
    ];
    return { edits: [{ op: 'replace', path: [...path, 'stages'], node }] };
  };
  const filters = (): Option[] => [
    ...choices(end, hasRows ? figures : [], (each) => conditionOn(end, each, keep)),
    ...conditionOptions(rows, keep),
  ];
  return menu(
    'Add',
    option('Filter', () => menu('Filter', filters())),
    option('Grouping', () =>
      menu(
        'Grouping',
        groupOptions(rows, group),
        option('whether', () => conditionMenu(rows, group), 'Or'),
      ),
    ),
    option('Figure', () => measureMenu(summary, measure)),
    option('Rate', () =>
      conditionMenu(summary, (test) => measure({ kind: 'rate', of: countAt(summary), test })),
    ),
    figures.length > 0 && [
      option('Comparison', ofFigure(comparisonMenu)),
      option('Calculation', ofFigure(calculationMenu)),
    ],
    hasRows && [
      option('Top', top),
      option('Order', () => ordered((sort) => add(sort, shown(sort)))),
      option('Column', () => menu('Column', choices(end, valuesAt(end), show), durationOption(end, show))),
    ],
    hasRows && groups && option('Summary of these rows', () => measureMenu(end, again)),
  );
}
