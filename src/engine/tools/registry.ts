/** Every tool, as an agent outside AskTab gets them. */
import { askTool } from './ask-tool.ts';
import { getSchema, profileColumn } from './catalog-tools.ts';
import type { ToolHost } from './host.ts';
import { checkHealth, storeDefinition } from './project-tools.ts';
import { readingTools } from '../planners/llm/tools/reading-tools.ts';
import type { Tool } from '../planners/llm/tools/tool.ts';

export function allTools(host: ToolHost): Tool[] {
  return [getSchema, askTool(host), ...readingTools, profileColumn, storeDefinition(host), checkHealth(host)];
}
