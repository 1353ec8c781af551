/** A menu leads, through further menus, to edits. Each is built only when it is opened. */
import type { Catalog, ColumnId } from '../../catalog/catalog.ts';
import { fail } from '../../sql/plan/fault.ts';
import type { Sight } from '../check.ts';
import type { Phrases } from '../describe/phrases.ts';
import type { Expr } from '../query.ts';
import type { Edit } from '../refine.ts';

export interface Change {
  readonly edits: readonly Edit[];
  /** Where no row meets `test`, the change would find nothing, and the menu asks what to do instead. */
  readonly needs?: { readonly test: Expr; otherwise(): Menu };
}

export interface Option {
  readonly label: string;
  readonly group?: string;
  take(): Step;
}

export interface Menu {
  readonly name: string;
  readonly options: readonly Option[];
  readonly removal?: Change;
  /** For what is typed. The stored values of `column` can be searched. `read` throws a `PlanFault`. */
  readonly input?: { readonly hint: string; readonly column?: ColumnId; read(text: string): Step };
}

export type Step = Change | Menu;
export type Then<Made = Expr> = (made: Made) => Step;

/** Where in a Query a node is wanted. */
export interface Site {
  readonly catalog: Catalog;
  readonly sight: Sight;
  readonly phrases: Phrases;
}

export const option = (label: string, take: () => Step, group?: string): Option => ({ label, take, group });
export const menu = (name: string, ...options: (Option | readonly Option[] | false | undefined)[]): Menu => ({
  name,
  options: options.flatMap((each) => each || []),
});

/** Each node, by the word that the reading has for it apart from its children. */
export function variants({ phrases }: Site, nodes: readonly Expr[], then: Then): Option[] {
  const word = (node: Expr): string => phrases.of(node, []).find(({ path }) => path?.length === 0)!.text;
  return nodes.map((node) => option(word(node), () => then(node)));
}

export function typedNumber(text: string): string {
  const digits = text.trim().replace(/,(?=\d{3}\b)/g, '');
  return /^-?(\d{1,40}(\.\d*)?|\.\d+)$/.test(digits) ? digits : fail('type', `"${text}" is no number.`);
}

export function numberMenu(name: string, usual: readonly number[], then: Then<number>): Menu {
  const options = usual.map((number) => option(String(number), () => then(number)));
  return { name, options, input: { hint: 'A number', read: (text) => then(Number(typedNumber(text))) } };
}
