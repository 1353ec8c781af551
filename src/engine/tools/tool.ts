/** What an agent can be given to call. */
import type { z } from 'zod';
import type { Context } from '../context.ts';
import { QueryError, type Cell, type Finding } from '../ports.ts';

export interface ToolReply {
  readonly ok: boolean;
  /** Plain JSON; null when the call failed. */
  readonly result: unknown;
  readonly findings: readonly Finding[];
  /** What the caller might do next. */
  readonly next: string;
}

export interface Tool {
  readonly name: string;
  readonly description: string;
  readonly input: z.ZodObject;
  /** Whether it changes the project. No tool changes the data. */
  readonly writes?: boolean;
  /** Checks `input` first, and records the call in the trace. Only a cancel throws. */
  call(input: unknown, context: Context): Promise<ToolReply>;
}

interface ToolSpec<Input extends z.ZodObject> extends Pick<Tool, 'name' | 'description' | 'writes'> {
  readonly input: Input;
  run(input: z.infer<Input>, context: Context): ToolReply | Promise<ToolReply>;
}

async function orFailed(work: () => Promise<ToolReply>, { signal }: Context): Promise<ToolReply> {
  try {
    return await work();
  } catch (error) {
    if (signal?.aborted || (error instanceof QueryError && error.kind === 'cancelled')) throw error;
    const message = error instanceof Error ? error.message : String(error);
    return failed([{ kind: 'error', message }], 'Tell the user that this failed, and why.');
  }
}

export function defineTool<Input extends z.ZodObject>({ run, ...spec }: ToolSpec<Input>): Tool {
  return {
    ...spec,
    async call(input, context) {
      const record = context.trace.begin(`tool ${spec.name}`);
      const parsed = spec.input.safeParse(input);
      const issues = parsed.error?.issues.map(({ path, message }) => ({
        kind: 'input',
        message: `${path.join('.')}: ${message}`,
      }));
      const reply = parsed.success
        ? await orFailed(async () => run(parsed.data, context), context)
        : failed(issues ?? [], 'Correct the input, and call again.');
      record({ input, output: reply });
      return reply;
    },
  };
}

const LONGEST_CELL = 500;

/** One photo or document would fill an agent's context. */
export function shortened(cell: Cell): Cell {
  return typeof cell === 'string' && cell.length > LONGEST_CELL
    ? `${cell.slice(0, LONGEST_CELL)}… (${cell.length} characters)`
    : cell;
}

export function firstRows(rows: readonly (readonly Cell[])[], count: number): Cell[][] {
  return rows.slice(0, count).map((row) => row.map(shortened));
}

export function succeeded(result: unknown, next: string, findings: readonly Finding[] = []): ToolReply {
  return { ok: true, result, findings: findings.map(({ kind, message }) => ({ kind, message })), next };
}

export function failed(findings: readonly Finding[], next: string): ToolReply {
  return { ...succeeded(null, next, findings), ok: false };
}
