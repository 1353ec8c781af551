const changeCode = '^src/(engine/writes/|databases/change/|session/changes\\.ts|workers/change\\.ts)';

const planNodes = 'sql/plan/(schema|types|build|walk|functions/entry)\\.ts';

/** From the ground up. Each name is a folder or a file of src/engine. */
const floors = [
  ['text', 'limits', 'remembered', 'trace', 'turns'],
  ['catalog', 'ports'],
  ['sql', 'dataset', 'context', 'open'],
  ['query', 'answer', 'not-run', 'status'],
  ['knowledge'],
  ['link'],
  ['checks', 'examine', 'raised', 'typed-sql'],
  ['planners'],
  ['ask', 'written-query'],
  ['tools', 'writes', 'suggest'],
];
const inEngine = (names) => `^src/engine/(${names.join('|')})(/|\\.ts$)`;

const floorRules = [
  ...floors.slice(0, -1).map((names, at) => ({
    name: `${names[0]}-imports-no-higher-floor`,
    from: { path: inEngine(names) },
    to: { path: inEngine(floors.slice(at + 1).flat()), pathNot: planNodes },
  })),
  { name: 'plan-nodes-are-ground', from: { path: planNodes }, to: { path: '^src/', pathNot: planNodes } },
  {
    name: 'every-part-has-a-floor',
    from: {},
    to: { path: '^src/engine/', pathNot: inEngine(floors.flat()) },
  },
].map((rule) => ({ ...rule, severity: 'error' }));

/** Imports point inward: see docs/architecture.md. */
module.exports = {
  forbidden: [
    ...floorRules,
    {
      name: 'engine-imports-no-other-folder',
      severity: 'error',
      from: { path: '^src/engine/' },
      to: { path: '^src/', pathNot: '^src/engine/' },
    },
    {
      name: 'engine-is-pure',
      severity: 'error',
      from: { path: '^src/(engine|report)/' },
      to: { path: 'node_modules/(svelte|comlink|idb-keyval|sql\\.js|@duckdb|@mlc-ai|@wllama|onnxruntime)' },
    },
    {
      name: 'engine-needs-no-node',
      severity: 'error',
      from: { path: '^src/(engine|report)/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'reports-stand-on-the-engine-alone',
      severity: 'error',
      from: { path: '^src/report/' },
      to: { path: '^src/', pathNot: '^src/(report|engine)/' },
    },
    {
      name: 'runtime-imports-no-lab-or-ui',
      severity: 'error',
      from: { path: '^src/(engine|databases|models|importers|store|runtime)/' },
      to: { path: '^src/(lab|ui|cli)/' },
    },
    {
      name: 'only-the-page-imports-ui',
      severity: 'error',
      from: { path: '^src/', pathNot: '^src/ui/' },
      to: { path: '^src/ui/' },
    },
    {
      name: 'reads-never-reach-changes',
      severity: 'error',
      // The worker's registry of services loads every one, and the page is held by the next rule.
      from: {
        path: '^src/',
        pathNot: [changeCode, '^src/(ui/|session/(services|dispatch)\\.ts|workers/engine\\.ts)'],
      },
      to: { path: changeCode, reachable: true },
    },
    {
      name: 'only-the-changes-view-imports-changes',
      severity: 'error',
      from: { path: '^src/ui/', pathNot: '^src/ui/(changes/|shell/views\\.ts)' },
      to: { path: [changeCode, '^src/ui/changes/'], pathNot: '^src/ui/changes/OfferChange\\.svelte' },
    },
    {
      name: 'test-split-is-sealed',
      severity: 'error',
      from: {
        path: '^src/(engine/|runtime/|lab/|session/(lab-coach|lab-setting|answers|project)\\.ts)',
        pathNot: '^src/lab/(store/benchmark|project-files)\\.ts',
      },
      to: { path: '^src/lab/store/test-split\\.ts', reachable: true },
    },
    {
      name: 'only-the-splits-open-a-split-store',
      severity: 'error',
      from: { path: '^src/', pathNot: '^src/lab/store/(dev|test)-split\\.ts' },
      to: { path: '^src/lab/store/split-store\\.ts' },
    },
    {
      name: 'source-imports-no-tooling',
      severity: 'error',
      from: { path: '^src/' },
      to: { path: '^(tests|bench|training)/' },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
