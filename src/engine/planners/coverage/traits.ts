/** What a Query does, as a set of plain names. The lexicon says which of them each word asks for. */
import type { Catalog } from '../../catalog/catalog.ts';
import { isList } from '../../link/as-meant.ts';
import { formulaAt, isAggregated } from '../../query/fields.ts';
import type { Expr, Query } from '../../query/query.ts';
import { sortOf } from '../../query/sorts.ts';
import { is, isField, partsOf, stagesOf, type Part } from '../../query/tree.ts';

export function traitsOf(query: Query, catalog: Catalog): Set<string> {
  return new Set(
    partsOf(query).flatMap((part) => ownTraits(part, catalog).filter((trait) => trait !== false)),
  );
}

/** It leaves out its last hour, and may pass midnight, so it is written as two bounds. */
function hasHourRange(tests: readonly Expr[]): boolean {
  const bounds = tests.flatMap((test) =>
    test.kind === 'compare' &&
    /hour/i.test(is(test.left, 'cycle') ? test.left.part : is(test.left, 'column') ? test.left.column : '')
      ? test.op
      : [],
  );
  return bounds.includes('>=') && bounds.includes('<');
}

function ownTraits(part: Part, catalog: Catalog): (string | false)[] {
  switch (part.kind) {
    case 'pipeline':
      return [
        stagesOf(part, 'summarise').length === 0 && 'list',
        stagesOf(part, 'summarise').length > 1 && 'twice',
      ];
    case 'combined':
      return [part.op];
    case 'summarise':
      return [part.by.length > 0 && 'grouped', part.measures.length > 1 && 'measures'];
    case 'show': {
      const isNumber = part.values.some((value) => isField(value) && sortOf(catalog, value) === 'number');
      return [isNumber && 'number shown', part.distinct === true && 'distinct'];
    }
    case 'top':
    case 'sort':
      return [part.kind, 'ordered'];
    case 'column':
      return [sortOf(catalog, part) === 'date' && 'dated'];
    // A person's definition may hold any of these.
    case 'named':
      return [part.kind, ...(isAggregated(formulaAt(catalog, part)) ? ['sum', 'count', 'avg', 'rate'] : [])];
    case 'aggregate':
      return [part.fn];
    case 'arithmetic':
      return [part.op];
    case 'compare':
      return [
        part.op === '=' || part.op === '<>' ? part.op : 'unequal',
        part.op === '<>' && isList(part.left, catalog) && 'not',
      ];
    case 'in':
    case 'yes':
      return [part.kind, '='];
    case 'period':
    case 'duration':
      return [part.kind, part.unit];
    case 'cycle':
      return [part.kind, part.part];
    case 'change':
    case 'growth':
      return ['change'];
    case 'literal':
      return [(part.value === 0 || /^(0|no?|none|f|false)$/i.test(String(part.value))) && 'nought'];
    case 'and':
      return [hasHourRange(part.parts) && 'between'];
    case 'or':
      return [part.kind, hasHourRange(part.parts) && 'between'];
    case 'keep':
    case 'derive':
    case 'figure':
    case 'rows':
      return [];
    default:
      return [part.kind];
  }
}
