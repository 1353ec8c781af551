/** Every tool, as an agent outside AskTab gets them. */
import { askTool } from './ask-tool.ts';
import { getSchema, profileColumn } from './catalog-tools.ts';
import type { ToolHost } from './host.ts';
import { checkHealth, storeDefinition } from './project-tools.ts';
import { checkSql, runQuery } from './query-tools.ts';
import { describeTable, listTables, searchValues } from './schema-tools.ts';
import type { Tool } from './tool.ts';

export function allTools(host: ToolHost): Tool[] {
  return [
    getSchema,
    askTool(host),
    listTables,
    describeTable,
    searchValues,
    checkSql,
    runQuery,
    profileColumn,
    storeDefinition(host),
    checkHealth(host),
  ];
}
