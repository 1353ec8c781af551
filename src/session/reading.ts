/** Serves the menus of a reading, and the Query that a choice in them gives. */
import type { ColumnId } from '../engine/catalog/catalog.ts';
import type { Context } from '../engine/context.ts';
import { QueryError, type Cell } from '../engine/ports.ts';
import { lower } from '../engine/query/lower/lower.ts';
import { siteAt } from '../engine/query/options/additions.ts';
import { conditionMenu } from '../engine/query/options/conditions.ts';
import type { Change, Menu, Step, Then } from '../engine/query/options/menu.ts';
import { optionsAt } from '../engine/query/options/options.ts';
import type { Expr, Pipeline, Query, Stage } from '../engine/query/query.ts';
import { refine } from '../engine/query/refine.ts';
import { columnOf, ownFields, rewrite } from '../engine/query/tree.ts';
import { orFailure } from '../engine/sql/plan/fault.ts';
import { same, type Path } from '../engine/sql/plan/walk.ts';
import { groupMenu } from './results/group-menu.ts';
import { groupCells } from './results/list-rows.ts';
import type { Session } from './session.ts';

/** An option by its place in the menu, or a typed text. */
export type Choice = number | string;

/** What a menu is about: a part of a reading, a new filter on a table's rows, or one group of a result. */
export type Origin =
  | { readonly query: Query; readonly path: Path }
  | { readonly filterOn: string }
  | { readonly resultId: number; readonly row: readonly Cell[]; readonly label: string };

/** With the choices made in its menus so far. */
export type Trail = Origin & { readonly choices: readonly Choice[] };

export interface MenuView {
  readonly name: string;
  /** Says what can be typed, where something can. */
  readonly hint?: string;
  readonly options: readonly {
    readonly choice: Choice;
    readonly label: string;
    readonly group?: string;
    readonly opensMenu?: boolean;
    readonly isCurrent?: boolean;
  }[];
  /** The choice that drops the part, where it can go. */
  readonly removal?: Choice;
  /** Whether a search would find more. */
  readonly isCut: boolean;
}

export interface ReadingService {
  /** The menu that the choices lead to, with its legal options that hold `search`; or else the changed Query. */
  follow(trail: Trail, search?: string, signal?: AbortSignal): Promise<MenuView | Query>;
}

const most = { options: 60, storedValues: 20 };
const removing = -1;

async function firstValues(of: Expr, test: Expr, count: number, context: Context): Promise<string[]> {
  const { dataset, signal, deadlineMs } = context;
  const stages: Stage[] = [
    { kind: 'keep', test },
    {
      kind: 'summarise',
      measures: [{ kind: 'count', of: { kind: 'rows', table: ownFields(of)[0]!.table } }],
      by: [of],
    },
    { kind: 'top', count, order: [{ of: { kind: 'figure', n: 1 }, down: true }, { of }], within: [] },
  ];
  const pipeline = rewrite({ kind: 'pipeline', table: ownFields(of)[0]!.table, stages } as Query, (part) =>
    'via' in part ? { ...part, via: undefined } : part,
  );
  const { rows } = await dataset.run(lower(pipeline, dataset.catalog).plan, { signal, deadlineMs });
  return rows.map(([value]) => String(value));
}

/** An engine with strict types refuses to look for a text among numbers, where it would not find it. */
async function someRowMeets(test: Expr, context: Context): Promise<boolean> {
  try {
    return (await firstValues(ownFields(test)[0]!, test, 1, context)).length > 0;
  } catch (error) {
    if (error instanceof QueryError && error.kind === 'failed') return false;
    throw error;
  }
}

function valuesContaining(text: string, { table, column }: ColumnId, context: Context): Promise<string[]> {
  const of = columnOf(table, column);
  return firstValues(of, { kind: 'like', how: 'contains', of, text }, most.storedValues, context);
}

async function viewOf(
  { name, options, input, removal }: Menu,
  query: Query,
  search: string,
  context: Context,
): Promise<MenuView> {
  const refined = ({ edits }: Change): Query | undefined => {
    const result = orFailure(() => refine(query, edits, context.dataset.catalog));
    return 'errors' in result ? undefined : result;
  };
  const leadsSomewhere = (step: Step): boolean =>
    'edits' in step
      ? step.needs !== undefined || refined(step) !== undefined
      : step.input !== undefined ||
        step.options.slice(0, most.options).some((option) => leadsSomewhere(option.take()));

  const words = search.toLowerCase().split(/\s+/);
  const matching = [...options.entries()].filter(([, { label, group = '' }]) =>
    words.every((word) => `${group} ${label}`.toLowerCase().includes(word)),
  );
  // What else can be done stands last in a menu, and must not be cut off with a long list.
  const shown = matching.filter(([, { group }], at) => at < most.options || group === 'Or');
  const listed = shown.flatMap(([choice, { label, group, take }]): MenuView['options'] => {
    const step = take();
    if (!('edits' in step)) return leadsSomewhere(step) ? [{ choice, label, group, opensMenu: true }] : [];
    const result = refined(step);
    return result || step.needs ? [{ choice, label, group, isCurrent: same(result, query) }] : [];
  });
  const canSearch = input?.column && search !== '' && !context.dataset.database.warehouse;
  const stored = canSearch ? await valuesContaining(search, input.column, context) : [];
  const unlisted = stored.filter((value) => !listed.some(({ label }) => label === value));
  return {
    name,
    hint: input?.hint,
    removal: removal && !same(refined(removal) ?? query, query) ? removing : undefined,
    options: [...listed, ...unlisted.map((label) => ({ choice: label, label }))],
    isCut: shown.length < matching.length,
  };
}

export function createService(session: Session): ReadingService {
  async function firstMenu(origin: Origin, context: Context): Promise<[Query, Menu]> {
    const { catalog } = context.dataset;
    if ('query' in origin) return [origin.query, optionsAt(origin.query, origin.path, catalog)];
    if ('filterOn' in origin) {
      const rows: Pipeline = { kind: 'pipeline', table: origin.filterOn, stages: [] };
      const keep: Then = (test) => ({ edits: [{ op: 'add', path: [], stage: { kind: 'keep', test } }] });
      return [rows, { ...conditionMenu(siteAt(catalog, rows, 0), keep), name: 'Filter' }];
    }
    const held = session.results.get(origin.resultId);
    const query = held.answer.query as Pipeline;
    const cells = await groupCells(query, held, origin.row, context);
    return [query, groupMenu(query, cells, origin.label, catalog)];
  }

  return {
    async follow(trail, search = '', signal) {
      const context = session.context({ signal });
      const { catalog, database } = context.dataset;
      const [query, first] = await firstMenu(trail, context);
      let step: Step = first;
      for (const choice of trail.choices) {
        const { options, input, removal } = step as Menu;
        step =
          typeof choice === 'string'
            ? input!.read(choice)
            : choice === removing
              ? removal!
              : options[choice]!.take();
        const needs: Change['needs'] = 'edits' in step && !database.warehouse ? step.needs : undefined;
        if (needs && !(await someRowMeets(needs.test, context))) step = needs.otherwise();
      }
      return 'edits' in step ? refine(query, step.edits, catalog) : viewOf(step, query, search, context);
    },
  };
}
