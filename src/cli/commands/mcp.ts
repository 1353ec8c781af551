import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { rename, writeFile } from 'node:fs/promises';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import manifest from '../../../package.json' with { type: 'json' };
import type { AskOptions } from '../../engine/ask.ts';
import { createContext, type Context } from '../../engine/context.ts';
import { createDataset, type Dataset } from '../../engine/dataset.ts';
import { applyKnowledge } from '../../engine/knowledge/apply.ts';
import { noKnowledge } from '../../engine/knowledge/knowledge.ts';
import { changeKnowledge, mergeKnowledge, type KnowledgeChange } from '../../engine/knowledge/merge.ts';
import type { ToolHost } from '../../engine/tools/host.ts';
import { allTools } from '../../engine/tools/registry.ts';
import { zipProject } from '../../project/archive.ts';
import { readProject } from '../../project/read.ts';
import { writeProject } from '../../project/write.ts';
import { askOrSplit } from '../../report/why/ask.ts';
import { defineCommand, type Values } from '../command.ts';
import { contextFlags, contextOptions, dataFlags, dialectOption } from '../options.ts';
import { loadPlanners, plannerFlags } from '../planners.ts';
import { knowledgeAt, projectFilesAt, readSettingsAt } from '../project.ts';
import { openData } from '../sources.ts';

const { json, ...openFlags } = dataFlags;
const flags = {
  ...openFlags,
  definitions: { value: 'ZIP', help: 'Where to keep what agents define (default: until the server stops)' },
  ...contextFlags,
  ...plannerFlags,
} as const;

/** The project is never written to: what agents define goes to a file of its own, for a person to import. */
async function hostOf(
  base: Dataset,
  values: Values<typeof flags>,
): Promise<ToolHost & { dataset(): Dataset }> {
  const { definitions: path } = values;
  const files = path !== undefined && existsSync(path) ? await projectFilesAt(path) : {};
  const benchmarks = Object.fromEntries(
    Object.entries(files).filter(([name]) => name.startsWith('benchmarks/')),
  );
  let stored = path === undefined ? noKnowledge : readProject(files).knowledge;
  let knowledge = mergeKnowledge(await knowledgeAt(values.project), stored);
  let applied = await applyKnowledge(base.catalog, knowledge);
  let planners: Promise<AskOptions> | undefined;
  let storing: Promise<unknown> = Promise.resolve();

  async function store(change: KnowledgeChange): Promise<string> {
    const next = changeKnowledge(stored, change);
    if (path !== undefined) {
      const own = writeProject(next, { name: 'definitions', dialect: 'sqlite', catalog: { tables: [] } });
      await writeFile(`${path}.part`, zipProject({ ...own, ...benchmarks }));
      await rename(`${path}.part`, path);
    }
    [stored, knowledge] = [next, changeKnowledge(knowledge, change)];
    applied = await applyKnowledge(base.catalog, knowledge);
    return path === undefined ? 'It is kept until this server stops.' : `It is kept in ${path}.`;
  }

  return {
    ask: askOrSplit,
    dataset: () => createDataset(base.database, applied.catalog, base.findings),
    // A model's server that was down is tried again by the next call.
    planners: () =>
      (planners ??= loadPlanners(values).catch((error: unknown) => {
        planners = undefined;
        throw error;
      })),
    project: async () => ({ knowledge, broken: applied.broken, drift: [] }),
    store(change) {
      const result = storing.then(() => store(change));
      storing = result.catch(() => {});
      return result;
    },
  };
}

function serverOf(host: ToolHost, contextFor: (signal: AbortSignal) => Context): McpServer {
  const server = new McpServer({ name: manifest.name, version: manifest.version });
  for (const { name, description, input, writes, call } of allTools(host)) {
    // The tool checks its own input, so that a mistake gets findings and a next step like any other reply.
    const inputSchema = { '~standard': { ...input['~standard'], validate: (value: unknown) => ({ value }) } };
    const annotations = { readOnlyHint: !writes, openWorldHint: false };
    server.registerTool(name, { description, inputSchema, annotations }, async (given, { mcpReq }) => {
      const reply = await call(given, contextFor(mcpReq.signal));
      return {
        content: [{ type: 'text', text: JSON.stringify(reply) }],
        structuredContent: { ...reply },
        isError: !reply.ok,
      };
    });
  }
  return server;
}

export const command = defineCommand({
  flags,
  async run(values) {
    contextOptions(values);
    const settings = await readSettingsAt(values.project);
    const base = await openData(values.db, values.read, dialectOption(values.dialect), settings);
    try {
      const host = await hostOf(base, values);
      // The clock is read for each call, as a server may run for days.
      const served = serveStdio(() =>
        serverOf(host, (signal) => createContext(host.dataset(), { ...contextOptions(values), signal })),
      );
      await once(process.stdin, 'end');
      await served.close();
    } finally {
      await base.database.close();
    }
  },
});
