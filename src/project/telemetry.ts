/** Traces as OTLP/JSON, named by OpenTelemetry's GenAI conventions. It is a file to save: nothing is sent. */
import { z } from 'zod';
import type { TraceStep } from '../engine/trace.ts';
import type { AuditEntry } from '../store/audit-log.ts';

type Attributes = Readonly<Record<string, string | number | undefined>>;

interface Described {
  readonly name: string;
  readonly attributes: Attributes;
  /** Questions, prompts, SQL and replies, which the conventions leave out unless they are asked for. */
  readonly content: Attributes;
  readonly error?: string;
}

const INTERNAL = 1;
const ERROR = 2;
const provider = 'asktab';

function hexId(bytes: number): string {
  return crypto
    .randomUUID()
    .replaceAll('-', '')
    .slice(-2 * bytes);
}

/** As text, since a double cannot hold it. */
function nanoseconds(time: string, laterMs: number): string {
  return String(BigInt(Date.parse(time)) * 1_000_000n + BigInt(Math.round(laterMs * 1e6)));
}

function encoded(attributes: Attributes): object[] {
  return Object.entries(attributes).flatMap(([key, value]) => {
    if (value === undefined) return [];
    return { key, value: typeof value === 'string' ? { stringValue: value } : { intValue: String(value) } };
  });
}

function message(role: string, content: string, more: object = {}): object {
  return { role, parts: [{ type: 'text', content }], ...more };
}

const modelInput = z.object({ messages: z.array(z.object({ role: z.string(), content: z.string() })) });
const failedCall = z.object({ error: z.string() });

function describeStep({ step, input, output, tokens }: TraceStep, model: string | undefined): Described {
  const [kind, ...rest] = step.split(' ');
  if (kind === 'model') {
    const sent = modelInput
      .safeParse(input)
      .data?.messages.map(({ role, content }) => message(role, content));
    const reply =
      typeof output === 'string' ? [message('assistant', output, { finish_reason: 'stop' })] : undefined;
    return {
      name: `chat ${model ?? ''}`.trim(),
      attributes: {
        'gen_ai.operation.name': 'chat',
        'gen_ai.provider.name': provider,
        'gen_ai.request.model': model,
        'gen_ai.usage.input_tokens': tokens?.prompt,
        'gen_ai.usage.output_tokens': tokens?.completion,
        'asktab.step': rest.join(' '),
      },
      content: {
        'gen_ai.input.messages': JSON.stringify(sent),
        'gen_ai.output.messages': JSON.stringify(reply),
      },
      error: failedCall.safeParse(output).data?.error,
    };
  }
  if (kind !== 'tool') return { name: step, attributes: {}, content: {} };
  const tool = rest.join(' ');
  return {
    name: `execute_tool ${tool}`,
    attributes: { 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': tool },
    content: { 'gen_ai.tool.call.arguments': JSON.stringify(input) },
  };
}

function describeEntry({
  kind,
  status,
  source,
  model,
  input,
  sql,
  reason,
  rowCount,
  trace = [],
}: AuditEntry): Described {
  const own = { 'asktab.status': status, 'asktab.source': source, 'db.response.returned_rows': rowCount };
  const error = status === 'error' ? (reason ?? status) : undefined;
  if (kind !== 'question') return { name: kind, attributes: own, content: { 'db.query.text': sql }, error };
  const used = trace.flatMap(({ tokens }) => tokens ?? []);
  const total = (part: 'prompt' | 'completion'): number | undefined =>
    used.length > 0 ? used.reduce((sum, tokens) => sum + tokens[part], 0) : undefined;
  return {
    name: 'invoke_agent AskTab',
    attributes: {
      'gen_ai.operation.name': 'invoke_agent',
      'gen_ai.provider.name': provider,
      'gen_ai.agent.name': 'AskTab',
      'gen_ai.request.model': model,
      'gen_ai.usage.input_tokens': total('prompt'),
      'gen_ai.usage.output_tokens': total('completion'),
      ...own,
    },
    content: {
      'gen_ai.input.messages': JSON.stringify([message('user', input ?? '')]),
      'db.query.text': sql,
    },
    error,
  };
}

/** One trace for each entry that has steps. */
export function openTelemetryOf(
  entries: readonly AuditEntry[],
  { withContent }: { withContent: boolean },
): object {
  const spans = entries.flatMap((entry) => {
    if (!entry.trace) return [];
    const [traceId, rootId] = [hexId(16), hexId(8)];
    const span = ({ name, attributes, content, error }: Described, at: number, ms: number): object => ({
      traceId,
      name,
      kind: INTERNAL,
      startTimeUnixNano: nanoseconds(entry.time, at),
      endTimeUnixNano: nanoseconds(entry.time, at + ms),
      attributes: encoded({ ...attributes, ...(withContent && content), 'error.type': error && '_OTHER' }),
      status: error === undefined ? {} : { code: ERROR, ...(withContent && { message: error }) },
    });
    return [
      { spanId: rootId, ...span(describeEntry(entry), 0, entry.ms) },
      ...entry.trace.map((step) => ({
        spanId: hexId(8),
        parentSpanId: rootId,
        ...span(describeStep(step, entry.model), step.at, step.ms),
      })),
    ];
  });
  const resource = { attributes: encoded({ 'service.name': 'asktab' }) };
  return { resourceSpans: [{ resource, scopeSpans: [{ scope: { name: 'asktab' }, spans }] }] };
}
