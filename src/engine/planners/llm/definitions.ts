/** The catalog's definitions that a question uses, as lines of a prompt. */
import type { Formula } from '../../catalog/catalog.ts';
import type { Context } from '../../context.ts';
import type { Links } from '../../link/links.ts';
import { bind } from '../../sql/plan/bind.ts';
import { select, table } from '../../sql/plan/build.ts';
import { compile } from '../../sql/compile.ts';
import { asData } from './sql-names.ts';

export function definitionLines(links: Links, context: Context): string[] {
  return context.dataset.catalog.definitions.flatMap((definition) => {
    const { name } = definition;
    const isUsed =
      definition.kind === 'term'
        ? links.terms.some((term) => term.name === name)
        : links.names.some((link) => link.formula && link.column === name && link.match !== 'partial');
    const meaning =
      isUsed && (definition.kind === 'term' ? definition.description : formulaSql(definition, context));
    return meaning ? asData(`"${name}" means: ${meaning}`) : [];
  });
}

function formulaSql(formula: Formula, { dataset, now }: Context): string | undefined {
  const checked = bind(select([formula.expr], { from: table(formula.table) }), dataset.catalog);
  return checked.ok ? compile(checked.bound, 'sqlite', { now }).displaySql : undefined;
}
