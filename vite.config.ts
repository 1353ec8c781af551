import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig, type Plugin } from 'vite';
import { withoutLinkerExports } from './src/databases/duckdb/unlinked.ts';
import { offlineCopy } from './src/offline/build.ts';
import { contentSecurityPolicy, securityHeaders } from './src/offline/headers.ts';

/** Only in the build: the development server needs a socket that the policy forbids. */
const policyInPage: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    {
      tag: 'meta',
      attrs: { 'http-equiv': 'Content-Security-Policy', content: contentSecurityPolicy },
      injectTo: 'head-prepend',
    },
  ],
};

/**
 * WebKit evaluates a worker's entry again when another chunk imports from it, and every message is then answered
 * twice. A strict signature moves what the chunks share out of the entry.
 */
const entryRunsOnce: Plugin = {
  name: 'worker-entry-runs-once',
  options: (options) => ({ ...options, preserveEntrySignatures: 'strict' }),
  generateBundle(_, bundle) {
    for (const chunk of Object.values(bundle))
      if (chunk.type === 'chunk' && chunk.isEntry && chunk.exports.length > 0)
        this.error(`${chunk.fileName} is a worker's entry, and other chunks import from it.`);
  },
};

const leanDuckDb: Plugin = {
  name: 'duckdb-without-linker-exports',
  enforce: 'post',
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle))
      if (file.type === 'asset' && /duckdb-eh.*\.wasm$/.test(file.fileName))
        file.source = withoutLinkerExports(Buffer.from(file.source));
  },
};

/** wllama's two builds have one name, and the offline copy tells by the name which one a browser uses. */
function assetFileNames({ originalFileNames }: { originalFileNames: string[] }): string {
  const isCompat = originalFileNames.some((name) => name.includes('wllama-compat'));
  return `assets/[name]${isCompat ? '-compat' : ''}-[hash].[ext]`;
}

// DuckDB's bundle holds an eval that we never reach, and that the policy would block.
const checks = { eval: false, pluginTimings: false };

/** Otherwise a component that takes one function from the engine would bring its word lists into the page. */
const treeshake = {
  moduleSideEffects: [{ test: /\/src\/(engine|report|session\/results)\//, sideEffects: false }],
};

export default defineConfig({
  // Relative URLs, so that one build works under any sub-path.
  base: './',
  plugins: [svelte(), policyInPage, leanDuckDb, offlineCopy()],
  worker: {
    format: 'es',
    plugins: () => [entryRunsOnce],
    rolldownOptions: { checks, treeshake, output: { assetFileNames } },
  },
  build: {
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    // The large chunks are the model runtimes, which load on demand.
    chunkSizeWarningLimit: 8000,
    rolldownOptions: { checks, treeshake },
  },
  // Bundling these for development would part them from the wasm files that they find by their own URL.
  optimizeDeps: { exclude: ['onnxruntime-web', 'parquet-wasm', '@guanmingchiu/sqlparser-ts'] },
  preview: { headers: securityHeaders },
});
