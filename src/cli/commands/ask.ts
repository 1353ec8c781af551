import { ask } from '../../engine/ask.ts';
import { createContext } from '../../engine/context.ts';
import { defineCommand } from '../command.ts';
import { contextFlags, contextOptions, dataFlags, withDataset } from '../options.ts';
import { loadPlanners, plannerFlags } from '../planners.ts';
import { printAnswer } from '../print.ts';

export const command = defineCommand({
  argument: 'QUESTION',
  flags: { ...dataFlags, ...contextFlags, ...plannerFlags },
  async run(values, question) {
    const options = contextOptions(values);
    await withDataset(values, async (dataset) => {
      const planners = await loadPlanners(values);
      const answer = await ask(question, createContext(dataset, options), planners);
      printAnswer(answer, dataset.findings, values.json);
    });
  },
});
