/** The record of what ran in each workspace. Entries are only ever added, and go when their workspace is forgotten. */
import { z } from 'zod';
import { defineCollection } from './records.ts';

const traceStep = z.object({
  step: z.string(),
  at: z.number(),
  ms: z.number(),
  input: z.unknown().optional(),
  output: z.unknown().optional(),
  tokens: z.object({ prompt: z.number(), completion: z.number() }).optional(),
});

/** It holds no result rows, except those that a model's agent was shown, in `trace`. */
const entry = z.object({
  /** When it began, in UTC. */
  time: z.iso.datetime(),
  ms: z.number(),
  /** `statement` for SQL that reached the database; otherwise what was asked for, such as `question`. */
  kind: z.string(),
  status: z.string(),
  /** The question, the typed SQL, or what was changed. */
  input: z.string().optional(),
  sql: z.string().optional(),
  params: z
    .array(z.union([z.string(), z.number(), z.boolean(), z.null()]))
    .readonly()
    .optional(),
  rowCount: z.number().optional(),
  reason: z.string().optional(),
  source: z.string().optional(),
  model: z.string().optional(),
  trace: z.array(traceStep).readonly().optional(),
});

export type AuditEntry = z.infer<typeof entry>;

/** A record for each batch, under a key of its own, so that nothing is ever written over. */
const batches = defineCollection({
  name: 'audit',
  version: 1,
  schema: z.object({ workspace: z.string(), entries: z.array(entry).readonly() }),
});

export function appendToLog(workspace: string, entries: readonly AuditEntry[]): Promise<void> {
  return batches.put(`${workspace} ${new Date().toISOString()} ${crypto.randomUUID()}`, {
    workspace,
    entries,
  });
}

/** Oldest first. A batch that cannot be read is an entry that says so, so that the log has no silent gap. */
export async function readLog(workspace: string): Promise<AuditEntry[]> {
  const { records, unreadable } = await batches.list();
  const entries = records.flatMap(({ value }) => (value.workspace === workspace ? value.entries : []));
  const gaps = unreadable
    .filter(({ key }) => key.startsWith(`${workspace} `))
    .map(({ key, reason }) => ({
      time: key.split(' ')[1] ?? '',
      ms: 0,
      kind: 'gap',
      status: 'error',
      reason,
    }));
  return [...entries, ...gaps].sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
}

export async function forgetLog(workspace: string): Promise<void> {
  const { records, unreadable } = await batches.list();
  for (const { key } of [...records, ...unreadable]) {
    if (key.startsWith(`${workspace} `)) await batches.remove(key);
  }
}
