import { createContext } from '../../engine/context.ts';
import { answerWritten } from '../../engine/written-query.ts';
import { defineCommand } from '../command.ts';
import { contextFlags, contextOptions, dataFlags, withDataset } from '../options.ts';
import { printAnswer } from '../print.ts';

export const command = defineCommand({
  argument: 'QUERY',
  flags: { ...dataFlags, ...contextFlags },
  async run(values, query) {
    const options = contextOptions(values);
    await withDataset(values, async (dataset) => {
      printAnswer(await answerWritten(query, createContext(dataset, options)), dataset, values.json);
    });
  },
});
