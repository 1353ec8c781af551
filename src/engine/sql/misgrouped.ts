/** Refuses the runs of operators that the parser groups otherwise than the engine would, and that regrouping cannot mend. */
import { type SqlExpr, unsupported, variantName } from './syntax.ts';

const tests = /^Is(Not)?(Null|True|False)$/;
const comparing = /Eq$|^Is|^[LG]t$|^(Glob|I?Like|In|Between)$/;
const logic = /^(And|Or)$/;
const equality = /^(Eq|NotEq|Is|IsNot|Glob)$/;

function operatorOf(node: SqlExpr | undefined): string | undefined {
  return node?.BinaryOp && variantName(node.BinaryOp.op);
}

/** What stands before the node's own operator, unless that is AND or OR. */
function leftOperand(node: SqlExpr): SqlExpr | undefined {
  if (node.BinaryOp) return logic.test(variantName(node.BinaryOp.op)) ? undefined : node.BinaryOp.left;
  if (tests.test(variantName(node))) return Object.values(node)[0] as SqlExpr;
  const pair = node.IsDistinctFrom ?? node.IsNotDistinctFrom;
  return pair?.[0] ?? (node.In ?? node.Between ?? node.Like ?? node.ILike ?? node.Collate)?.expr;
}

function firstOperand(node: SqlExpr): SqlExpr {
  return node.BinaryOp ? firstOperand(node.BinaryOp.left) : node;
}

export function checkGrouping(node: SqlExpr): void {
  const [left, operator] = [leftOperand(node), operatorOf(node)];
  // SQLite reads `a IS NULL + 1` as `a IS (NULL + 1)`.
  if (left && operator && !equality.test(operator) && (left.Between || tests.test(variantName(left))))
    unsupported('IS or BETWEEN beside arithmetic, without parentheses');
  if (left?.Exists?.negated) unsupported('NOT EXISTS as an operand, without parentheses');
  if (node.UnaryOp?.op === 'BitwiseNot' && node.UnaryOp.expr.BinaryOp)
    unsupported('~ before arithmetic, without parentheses');
  // The parser reads `a LIKE b = c` as `a LIKE (b = c)`.
  const right = (node.Like ?? node.ILike)?.pattern ?? (node.IsDistinctFrom ?? node.IsNotDistinctFrom)?.[1];
  const pattern = operator === 'Glob' ? node.BinaryOp?.right : right;
  if (
    comparing.test(operatorOf(right) ?? '') ||
    (pattern && comparing.test(variantName(firstOperand(pattern))))
  )
    unsupported('LIKE, GLOB or DISTINCT FROM beside a comparison, without parentheses');
}
