/** Imports point inward: see docs/architecture.md. */
module.exports = {
  forbidden: [
    {
      name: 'engine-imports-no-other-folder',
      severity: 'error',
      from: { path: '^src/engine/' },
      to: { path: '^src/', pathNot: '^src/engine/' },
    },
    {
      name: 'engine-is-pure',
      severity: 'error',
      from: { path: '^src/engine/' },
      to: { path: 'node_modules/(svelte|comlink|idb-keyval|sql\\.js|@duckdb|@mlc-ai|@wllama|onnxruntime)' },
    },
    {
      name: 'engine-needs-no-node',
      severity: 'error',
      from: { path: '^src/engine/' },
      to: { dependencyTypes: ['core'] },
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
      from: { path: '^src/engine/', pathNot: '^src/engine/change/' },
      to: { path: '^src/engine/change/', reachable: true },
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
