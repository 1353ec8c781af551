import { checkSql, runQuery } from './query-tools.ts';
import { describeTable, listTables, searchValues } from './schema-tools.ts';
import type { Tool } from './tool.ts';

/** The tools of the model planner's own agent. They only read, and each has at most one required input, a text. */
export const readingTools: readonly Tool[] = [listTables, describeTable, searchValues, checkSql, runQuery];
