// A bundler plugin. The source finds its workers and WebAssembly files beside it or in node_modules. The package has
// no dependencies, so there they lie in lib/assets, and every script one folder down from lib.
import { copyFileSync, existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';

const require = createRequire(import.meta.url);

/** `assets` collects the paths of the files that were copied. */
export function relocate(folder, assets) {
  function asset(path) {
    if (!assets.has(path)) copyFileSync(path, join(folder, basename(path)));
    assets.add(path);
    return `../assets/${basename(path)}`;
  }

  function rewritten(code, id) {
    const beside = (name) => resolve(dirname(id), name);
    return (
      code
        .replace(/(?<=new URL\()(['"])([\w-]+\.wasm)\1/g, (found, _, name) =>
          existsSync(beside(name)) ? `'${asset(beside(name))}'` : found,
        )
        .replace(/'([./]+\/node_modules\/[^']+\.wasm)'/g, (_, path) => `'${asset(beside(path))}'`)
        .replace(/'\.\.\/workers\/([\w-]+)\.[jt]s'(?=, import\.meta\.url)/g, "'./$1.js'")
        .replace(
          /require\.resolve\('([^']+\.wasm)'\)/g,
          (_, name) => `(import.meta.dirname + '/${asset(require.resolve(name))}')`,
        )
        // With no local `require`, the bundler takes in what it names.
        .replace('const require = createRequire(import.meta.url);', '')
    );
  }

  return {
    name: 'relocate',
    resolveId: {
      filter: { id: /\?url$|^onnxruntime-web\/wasm$/ },
      handler(source) {
        if (source.endsWith('?url')) return `\0asset:${require.resolve(source.replace('?url', ''))}.js`;
        // ONNX Runtime finds its other files by its own address, so its three files stay as they are.
        const [script] = [
          'ort.wasm.bundle.min.mjs',
          'ort-wasm-simd-threaded.mjs',
          'ort-wasm-simd-threaded.wasm',
        ].map((name) => asset(resolve('node_modules/onnxruntime-web/dist', name)));
        return { id: script, external: true };
      },
    },
    load: {
      filter: { id: /asset:/ },
      handler: (id) =>
        `export default new URL('${asset(id.slice('\0asset:'.length, -3))}', import.meta.url).href;`,
    },
    transform: {
      filter: { id: { exclude: /\.json$/ }, code: /\.wasm['"]|\/workers\// },
      handler(code, id) {
        if (basename(id) !== 'sql-wasm.js') return rewritten(code, id);
        // Under Node, Emscripten looks for its module in `__dirname`.
        const module = asset(join(dirname(id), 'sql-wasm.wasm'));
        return code.replaceAll('__dirname', `(import.meta.dirname + '/${dirname(module)}')`);
      },
    },
  };
}
