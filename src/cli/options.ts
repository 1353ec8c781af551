/** The flags that several commands share, and what they turn into. */
import { z } from 'zod';
import type { FileSettings } from '../databases/settings.ts';
import { localNow, type Context } from '../engine/context.ts';
import type { Dataset } from '../engine/dataset.ts';
import { taughtDataset } from '../engine/knowledge/apply.ts';
import { dialectNames, type DialectName } from '../engine/sql/compile.ts';
import type { Values } from './command.ts';
import { knowledgeAt, readSettingsAt } from './project.ts';
import { openData } from './sources.ts';

export const projectFlags = {
  project: { value: 'FILE', help: 'A project to take knowledge from: its zip, or its folder' },
} as const;

export const dataFlags = {
  db: { value: 'FILE', multiple: true, required: true, help: 'Data or a schema source; repeat it for more' },
  read: { value: 'KEY=VALUE', multiple: true, help: 'How to read text files, such as dateOrder=day-first' },
  dialect: { value: 'NAME', help: `For a schema source alone: ${dialectNames.join(', ')}` },
  ...projectFlags,
  json: { help: 'Print one JSON value' },
} as const;

export const contextFlags = {
  now: { value: 'ISO', help: 'The reference time for "last month" and the like (default: the clock)' },
  'no-fixes': { help: 'Report the faults that the data shows, without repairing them' },
} as const;

export function dialectOption(given: string | undefined): DialectName | undefined {
  return given === undefined ? undefined : oneOf('dialect', given, dialectNames);
}

/** Opens the files for as long as `use` takes. They are read by `settings`, or else as the project says. */
export async function withDataset(
  { db, read, project, dialect }: Omit<Values<typeof dataFlags>, 'json' | 'dialect'> & { dialect?: string },
  use: (dataset: Dataset) => Promise<void> | void,
  settings?: FileSettings,
): Promise<void> {
  const knowledge = await knowledgeAt(project);
  const dataset = await openData(
    db,
    read,
    dialectOption(dialect),
    settings ?? (await readSettingsAt(project)),
  );
  try {
    await use(await taughtDataset(dataset, knowledge));
  } finally {
    await dataset.database.close();
  }
}

const isoTime = z.union([z.iso.date(), z.iso.datetime({ local: true, offset: true })]);

/** The time as written: the data's dates carry no zone, so one given here is left out. */
function referenceTime(text: string): string {
  const iso = text.replace(' ', 'T');
  if (!isoTime.safeParse(iso).success) {
    throw new Error(`--now takes a time such as 2024-06-15T12:00:00, not "${text}".`);
  }
  const written = iso.replace(/(\.\d+)?(Z|[+-]\d\d:\d\d)?$/, (zone) => (iso.includes('T') ? '' : zone));
  return written + '0000-00-00T00:00:00'.slice(written.length);
}

export function contextOptions(values: Values<typeof contextFlags>): Pick<Context, 'now' | 'fixes'> {
  return {
    now: values.now === undefined ? localNow() : referenceTime(values.now),
    fixes: !values['no-fixes'],
  };
}

export function oneOf<Choice extends string>(
  flag: string,
  given: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((each) => each === given);
  if (!choice) throw new Error(`--${flag} takes one of ${choices.join(', ')}, not "${given}".`);
  return choice;
}

export function wholeNumber(flag: string, given: string): number {
  if (!/^\d+$/.test(given)) throw new Error(`--${flag} takes a whole number, not "${given}".`);
  return Number(given);
}
