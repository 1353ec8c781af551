/** Serves the tools to an agent in the browser, and logs each call. */
import { z } from 'zod';
import { allTools } from '../engine/tools/registry.ts';
import { failed, type ToolReply } from '../engine/tools/tool.ts';
import { askOrSplit } from '../report/why/ask.ts';
import { auditLogOf } from './audit.ts';
import { createService as createKnowledge } from './knowledge.ts';
import { projectOf } from './project.ts';
import type { Session } from './session.ts';

export interface ToolListing {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: object;
  readonly writes: boolean;
}

export interface ToolsService {
  list(): ToolListing[];
  call(name: string, input: unknown, fixes: boolean, signal?: AbortSignal): Promise<ToolReply>;
}

export function createService(session: Session): ToolsService {
  const project = projectOf(session);
  const tools = allTools({
    ask: askOrSplit,
    planners: async () => ({ ...session.planners, network: await session.network() }),
    project: () => project.settled(),
    async store(change) {
      await createKnowledge(session).change(change);
      return 'It is kept with the workspace, under Knowledge.';
    },
  });

  return {
    list: () =>
      tools.map(({ name, description, input, writes = false }) => ({
        name,
        description,
        inputSchema: z.toJSONSchema(input, { io: 'input' }),
        writes,
      })),

    async call(name, input, fixes, signal) {
      await project.settled();
      const tool = tools.find((each) => each.name === name);
      if (!tool) throw new Error(`There is no tool "${name}".`);
      if (!session.isOpen)
        return failed([{ kind: 'no-data', message: 'No data is open.' }], 'Ask the user to open a file.');
      const record = auditLogOf(session).begin();
      const context = session.context({ fixes, signal });
      let status = 'cancelled';
      try {
        const reply = await tool.call(input, context);
        status = reply.ok ? 'ran' : 'error';
        return reply;
      } finally {
        // A tool's output holds rows, and the log holds none.
        const trace = context.trace.steps.map(({ output, ...step }) =>
          step.step.startsWith('tool ') ? step : { ...step, output },
        );
        record({ kind: 'tool', status, input: `${name} ${JSON.stringify(input)}`, trace });
      }
    },
  };
}
