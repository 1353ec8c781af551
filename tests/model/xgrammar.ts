/** WebLLM's grammar engine. Its bundle is CommonJS in a package that says otherwise, so Node needs a copy. */
import { copyFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as XGrammar from '@mlc-ai/web-xgrammar';
import { temporaryFolder } from '../support/datasets.ts';

const require = createRequire(import.meta.url);
const copy = join(temporaryFolder(), 'xgrammar.cjs');
copyFileSync(require.resolve('@mlc-ai/web-xgrammar'), copy);
const { GrammarCompiler, GrammarMatcher, TokenizerInfo } = require(copy) as typeof XGrammar;

const letters = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
const compiler = await GrammarCompiler.createGrammarCompiler(
  await TokenizerInfo.createTokenizerInfo(letters),
  false,
);

/** Throws if xgrammar rejects the grammar. Otherwise tells whether a text is a whole sentence of it. */
export async function compileGrammar(grammar: string): Promise<(text: string) => boolean> {
  const matcher = await GrammarMatcher.createGrammarMatcher(
    await compiler.compileGrammar(grammar),
    undefined,
    true,
  );
  return (text) => {
    matcher.reset();
    return matcher._acceptString(text) && matcher.isTerminated();
  };
}
