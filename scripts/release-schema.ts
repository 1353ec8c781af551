/** Writes the published JSON Schema of a release. A test fails while it is out of date. */
import { writeFileSync } from 'node:fs';
import { z } from 'zod';
import { releaseSchema } from '../src/runtime/release.ts';

const schema = z.toJSONSchema(releaseSchema, { io: 'input' });
writeFileSync(
  new URL('../public/release.schema.json', import.meta.url),
  `${JSON.stringify(schema, null, 2)}\n`,
);
