/** Every service that the page can call. Each loads on its first call, and exports `createService(session)`. */
/* eslint-disable @typescript-eslint/explicit-module-boundary-types -- a loader's type is its module's */
export const services = {
  status: () => import('./status.ts'),
  answers: () => import('./answers.ts'),
  analysis: () => import('./analysis.ts'),
  boards: () => import('./boards.ts'),
  hints: () => import('./hints.ts'),
  reading: () => import('./reading.ts'),
  rows: () => import('./rows.ts'),
  schema: () => import('./schema.ts'),
  sql: () => import('./sql.ts'),
  changes: () => import('./changes.ts'),
  files: () => import('./files.ts'),
  model: () => import('./model.ts'),
  knowledge: () => import('./knowledge.ts'),
  projectFiles: () => import('./project-files.ts'),
  tools: () => import('./tools.ts'),
  health: () => import('./health.ts'),
  benchmark: () => import('./lab-benchmark.ts'),
  runs: () => import('./lab-runs.ts'),
  coach: () => import('./lab-coach.ts'),
  publish: () => import('./lab-release.ts'),
  release: () => import('./release.ts'),
};

export type Services = {
  [Name in keyof typeof services]: ReturnType<Awaited<ReturnType<(typeof services)[Name]>>['createService']>;
};
