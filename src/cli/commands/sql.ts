import { createContext } from '../../engine/context.ts';
import { runTypedSql } from '../../engine/typed-sql.ts';
import { defineCommand } from '../command.ts';
import { contextFlags, contextOptions, dataFlags, withDataset } from '../options.ts';
import { printAnswer } from '../print.ts';

export const command = defineCommand({
  argument: 'SQL',
  flags: { ...dataFlags, ...contextFlags },
  async run(values, sql) {
    const options = contextOptions(values);
    await withDataset(values, async (dataset) => {
      printAnswer(await runTypedSql(sql, createContext(dataset, options)), dataset, values.json);
    });
  },
});
