/** From a model's reply to a witness: lift, repair, check, compile afresh, run, audit. The text itself never runs. */
import type { Outcome } from '../../answer.ts';
import type { Context } from '../../context.ts';
import { examine } from '../../examine.ts';
import type { Links } from '../../link/links.ts';
import { withQuery } from '../../raised.ts';
import { bind } from '../../sql/plan/bind.ts';
import type { Failure } from '../../sql/plan/bound.ts';
import type { Completion } from '../../ports.ts';
import { lift } from '../../sql/lift.ts';
import { absentEntity, missingField } from './absent.ts';
import { audit, type Objection } from './audit.ts';
import type { Call } from './call.ts';
import { DECLINE, type Briefing } from './prompt.ts';
import { repair } from './repair/repair.ts';
import { visibleCatalog } from './schema-text.ts';
import type { ModelSettings } from './settings.ts';
import { asData } from './sql-names.ts';

/** What every model call for one question shares. */
export interface Inquiry {
  readonly links: Links;
  readonly context: Context;
  readonly settings: ModelSettings;
  readonly briefing: Briefing;
  readonly call: Call;
}

export type Attempt =
  | {
      readonly kind: 'ran';
      readonly outcome: Outcome;
      readonly repaired: boolean;
      readonly objections: readonly Objection[];
    }
  | { readonly kind: 'failed'; readonly objections: readonly Objection[] }
  | { readonly kind: 'declined'; readonly reason: string };

export const REPLY_TOKENS = 256;
const LONGEST_REASON = 200;

export async function readReply(
  reply: Pick<Completion, 'text' | 'finish'>,
  { links, context, settings }: Pick<Inquiry, 'links' | 'context' | 'settings'>,
): Promise<Attempt> {
  const text = reply.text.replace(/<think>[^]*?<\/think>/, '').trim();
  if (text.startsWith(DECLINE)) {
    const reason = asData(text.slice(DECLINE.length), LONGEST_REASON);
    return { kind: 'declined', reason: `The model found no answer in the data: “${reason}”` };
  }
  // A query that was cut off may still parse, with half of its conditions.
  const { sql, complete } = sqlIn(text);
  if (reply.finish === 'length' && !complete) {
    return {
      kind: 'failed',
      objections: [{ message: 'The query was too long.', advice: 'Keep the query short.' }],
    };
  }

  const record = context.trace.begin('lift and repair');
  const catalog = visibleCatalog(context.dataset.catalog);
  const lifted = await lift(sql, catalog);
  const repairs: string[] = [];
  const checked = !lifted.ok
    ? lifted
    : settings.repair
      ? await repair(lifted.plan, { catalog, links, context, settings, note: (what) => repairs.push(what) })
      : bind(lifted.plan, catalog);
  record({ input: sql, output: checked.ok ? { repairs } : { repairs, errors: checked.errors } });
  if (!checked.ok) {
    const missing = settings.refuse && missingField(checked.errors, links);
    return missing ? { kind: 'declined', reason: missing } : failure(checked);
  }

  const examined = await examine(checked.bound.plan, context, { repair: true, links });
  if (!examined.ok) return failure(examined);
  const outcome = await withQuery(examined.outcome, context);
  const absent = settings.refuse && absentEntity(checked.bound, outcome, links);
  if (absent) return { kind: 'declined', reason: absent };

  const recordAudit = context.trace.begin('audit');
  const objections = settings.audit
    ? audit(checked.bound, outcome, { links, catalog, now: context.now })
    : [];
  recordAudit({ input: outcome.displaySql, output: objections.map(({ message }) => message) });
  return { kind: 'ran', outcome, repaired: repairs.length > 0, objections };
}

/** The first statement, out of any code fence or chatter around it. */
function sqlIn(text: string): { sql: string; complete: boolean } {
  const [, fenced, fenceEnd] = /```(?:sql\w*)?([^]*?)(```|$)/i.exec(text) ?? [];
  const code =
    fenced ?? text.slice(Math.max(0, text.search(/^\s*(SELECT|WITH|INSERT|UPDATE|DELETE|DROP)\b/im)));
  const [, statement] = /^((?:'[^']*'|"[^"]*"|[^'";])*);/.exec(code) ?? [];
  return { sql: (statement ?? code).trim(), complete: statement !== undefined || Boolean(fenceEnd) };
}

function failure({ errors }: Failure): Attempt {
  return { kind: 'failed', objections: errors.map(({ message }) => ({ message })) };
}
