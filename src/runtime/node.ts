/** The package's entry point under Node. */
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { openPaths } from '../databases/node.ts';
import { loadNetwork } from '../models/network-node.ts';
import type * as api from './api.ts';
import { dataOver } from './data.ts';
import { parseRelease } from './release.ts';

export const loadRelease: typeof api.loadRelease = async (source) => {
  const bytes = source instanceof File ? await source.arrayBuffer() : await readFile(source);
  return parseRelease(new TextDecoder().decode(bytes));
};

export const openData: typeof api.openData = async (sources, options = {}) => {
  const paths = [sources].flat().map((source) => (source instanceof URL ? fileURLToPath(source) : source));
  return dataOver((settings) => openPaths(paths, { settings, signal: options.signal }), loadNetwork, options);
};
