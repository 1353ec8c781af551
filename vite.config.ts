import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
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

const offline = VitePWA({
  strategies: 'injectManifest',
  srcDir: 'src/offline',
  filename: 'service-worker.ts',
  injectRegister: false,
  injectManifest: {
    globPatterns: ['**/*'],
    globIgnores: ['**/*{webllm,web-llm,wllama}*', 'manifest.webmanifest'],
    maximumFileSizeToCacheInBytes: 64 * 1024 * 1024,
    // Firefox runs module service workers only in its newest versions.
    rollupFormat: 'iife',
  },
  includeManifestIcons: false,
  manifest: {
    name: 'AskTab',
    short_name: 'AskTab',
    description: 'Ask a data file a question in plain words, and check the answer.',
    theme_color: '#4a4fdb',
    background_color: '#f7f7f9',
    icons: [
      { src: 'icon-192.png', sizes: '192x192', type: 'image/png' },
      { src: 'icon-512.png', sizes: '512x512', type: 'image/png' },
      { src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' },
    ],
  },
});

// DuckDB's bundle holds an eval that we never reach, and that the policy would block.
const checks = { eval: false, pluginTimings: false };

export default defineConfig({
  // Relative URLs, so that one build works under any sub-path.
  base: './',
  plugins: [svelte(), policyInPage, offline],
  worker: { format: 'es', rolldownOptions: { checks } },
  build: {
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    // The large chunks are the model runtimes, which load on demand.
    chunkSizeWarningLimit: 8000,
    rolldownOptions: { checks },
  },
  // Bundling these for development would part them from the wasm files that they find by their own URL.
  optimizeDeps: { exclude: ['onnxruntime-web', 'parquet-wasm', '@guanmingchiu/sqlparser-ts'] },
  preview: { headers: securityHeaders },
});
