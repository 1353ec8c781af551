import { readFile } from 'node:fs/promises';
import { lastOf } from '../../engine/ask.ts';
import { createContext, type Context } from '../../engine/context.ts';
import { askOrCompare, askOrSplit } from '../../report/why/ask.ts';
import { parseRelease } from '../../runtime/release.ts';
import { withRelease } from '../../runtime/released.ts';
import { defineCommand } from '../command.ts';
import { contextFlags, contextOptions, dataFlags, withDataset } from '../options.ts';
import { loadPlanners, plannerFlags } from '../planners.ts';
import { printAnswer } from '../print.ts';

export const command = defineCommand({
  argument: 'QUESTION',
  flags: {
    ...dataFlags,
    release: { value: 'FILE', help: 'A release to take knowledge and settings from' },
    before: {
      value: 'QUESTION',
      multiple: true,
      help: 'An earlier question of the conversation. Repeat it, in order',
    },
    ...contextFlags,
    ...plannerFlags,
  },
  async run(values, question) {
    const { now, fixes } = contextOptions(values);
    if (values.release && values.project) throw new Error('Give --release or --project, not both.');
    const release = values.release
      ? parseRelease(new TextDecoder().decode(await readFile(values.release)))
      : undefined;
    // First, so that the memory that loading them takes is free again before the data's engine starts.
    const loaded = await loadPlanners(values);
    await withDataset(
      values,
      async (bare) => {
        const { dataset, planners } = release
          ? await withRelease(bare, release, loaded.model)
          : { dataset: bare };
        const context = (): Context =>
          createContext(dataset, { now, fixes: fixes && (release?.fixes ?? true) });
        const options = { ...loaded, ...(values.effort ? {} : planners) };
        const last = await lastOf(values.before, context, options, askOrCompare);
        const answer = await askOrSplit(question, context(), { ...options, last });
        printAnswer(answer, dataset, values.json);
      },
      release?.readSettings,
    );
  },
});
