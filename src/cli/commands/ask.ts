import { readFile } from 'node:fs/promises';
import { ask } from '../../engine/ask.ts';
import { createContext } from '../../engine/context.ts';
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
        const context = createContext(dataset, { now, fixes: fixes && (release?.fixes ?? true) });
        const answer = await ask(question, context, { ...loaded, ...(values.effort ? {} : planners) });
        printAnswer(answer, dataset.findings, values.json);
      },
      release?.readSettings,
    );
  },
});
