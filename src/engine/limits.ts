/** The stated limits. Input past one is refused at once; docs/files.md lists them. */
const megabyte = 1024 * 1024;

export const limits = {
  /** Characters in a question. */
  questionLength: 2_000,
  /** Characters in typed SQL. */
  sqlLength: 100_000,
  /** Levels of nesting in a plan. */
  planDepth: 200,
  /** Rows in a result, unless the caller sets another cap. */
  rowCap: 100_000,
  /** Time for one query, unless the caller sets another deadline. Loading its columns is not counted. */
  deadlineMs: 30_000,
  /** With `RunOptions.sample`, a table with more rows than this is read as about this many. */
  sampleRows: 10_000,
  /** Levels of nesting in a JSON file. */
  jsonDepth: 100,
  sheetCells: 50_000_000,
  unpackedWorkbookBytes: 2_000 * megabyte,
  columnsInTable: 2_000,
  tablesInWorkspace: 2_000,
  /** Memory for columns that are loaded on demand. */
  columnBudgetBytes: 1_200 * megabyte,
  fileBytes: {
    sqlite: 1_500 * megabyte,
    dump: 250 * megabyte,
    csv: 500 * megabyte,
    json: 250 * megabyte,
    xlsx: 100 * megabyte,
    arrow: 1_000 * megabyte,
    duckdb: 1_500 * megabyte,
    parquet: 20_000 * megabyte,
  },
} as const;
