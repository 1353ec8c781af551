/** A plan as a list of parts that a person can change. Plain values, so that they cross workers. */
import type { ColumnId } from '../catalog/catalog.ts';
import type { Expr, Join, Ordering } from '../sql/plan/schema.ts';
import type { Path } from '../sql/plan/walk.ts';

/** A change to one select. */
export type Change =
  /** Wherever the select outputs, groups, tests groups or sorts by `from`. */
  | { readonly kind: 'replace-term'; readonly from: Expr; readonly to: Expr }
  | { readonly kind: 'remove-term'; readonly term: Expr }
  | { readonly kind: 'add-output'; readonly term: Expr; readonly name?: string }
  /** Swaps keys of the grouping; either list may be empty. Of the new keys, those in `shown` are output. */
  | {
      readonly kind: 'grouping';
      readonly from: readonly Expr[];
      readonly to: readonly Expr[];
      readonly shown: readonly Expr[];
    }
  /** With no `from` it adds `to`, and with no `to` it removes `from`. */
  | { readonly kind: 'filter'; readonly from?: Expr; readonly to?: Expr }
  /** Sets the value of `filter` at `operand` to what the person types. */
  | { readonly kind: 'value'; readonly filter: Expr; readonly operand: Path }
  /** Replaces `filter` with the period that the person types. */
  | { readonly kind: 'period'; readonly filter: Expr; readonly subject: Expr }
  | { readonly kind: 'order'; readonly orderBy: readonly Ordering[] }
  /** With no `limit`, it takes what the person types; null lifts the limit. */
  | { readonly kind: 'limit'; readonly limit?: number | null; readonly offset?: number }
  | { readonly kind: 'distinct'; readonly distinct: boolean }
  | { readonly kind: 'join'; readonly index: number; readonly join: Join };

/** `at` leads from the bound plan to the select that changes. */
export type Edit = Change & { readonly at: Path };

export interface Choice {
  readonly label: string;
  /** A heading to list it under, such as its table. */
  readonly group?: string;
  readonly edit: Edit;
}

/** Words of the reading. With neither `choices` nor `input`, they are only text. */
export interface Control {
  readonly label: string;
  /** What it sets, for its accessible name: "Operator", "Column", "Value". */
  readonly name: string;
  /** What it can become; its present state is not among them. */
  readonly choices?: readonly Choice[];
  /** Pass `edit` and the typed text to `applyEdit`. */
  readonly input?: {
    readonly type: 'text' | 'number' | 'date';
    readonly value: string;
    readonly edit: Edit;
    /** The column whose stored values complete what is typed. */
    readonly column?: ColumnId;
  };
}

export interface Part {
  readonly kind: 'output' | 'filter' | 'grouping' | 'order' | 'limit' | 'join';
  /** The words before the controls: "Show", "where", "and", "for each". */
  readonly lead: string;
  readonly controls: readonly Control[];
  readonly remove?: Edit;
}

export interface EditableReading {
  readonly parts: readonly Part[];
  /** Menus for what the plan lacks: "Filter", "Group", "Column", "Sort", "Limit". */
  readonly additions: readonly Control[];
}
