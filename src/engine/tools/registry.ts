/** Every tool. */
import { checkSql, runQuery } from './query-tools.ts';
import { describeTable, listTables, searchValues } from './schema-tools.ts';
import type { Tool } from './tool.ts';

/** Those that only read, and so may be given to the model planner. Each has at most one required input, a text. */
export const readingTools: readonly Tool[] = [listTables, describeTable, searchValues, checkSql, runQuery];
