/** The package's entry point in a browser. Each file is named by a `new URL`, which is how bundlers find it. */
import { openFiles } from '../databases/browser.ts';
import type { Network } from '../engine/ports.ts';
import { openNetwork } from '../models/network.ts';
import type * as api from './api.ts';
import { dataOver } from './data.ts';
import { parseRelease } from './release.ts';

const plannerFiles: Readonly<Record<string, URL>> = {
  'tokenizer.json': new URL('../../public/planner/tokenizer.json', import.meta.url),
  'encoder.onnx': new URL('../../public/planner/encoder.onnx', import.meta.url),
  'decoder.onnx': new URL('../../public/planner/decoder.onnx', import.meta.url),
};

async function fileOf(source: api.FileSource, signal?: AbortSignal): Promise<File> {
  if (source instanceof File) return source;
  const url = new URL(source, location.href);
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`${url} could not be fetched (HTTP ${response.status}).`);
  return new File([await response.blob()], decodeURIComponent(url.pathname.replace(/^.*\//, '')));
}

let network: Promise<Network> | undefined;

/** A failed download is tried again by the next caller. */
function loadNetwork(): Promise<Network> {
  network ??= openNetwork(
    async (name) => new Uint8Array(await (await fileOf(plannerFiles[name]!)).arrayBuffer()),
  ).catch((error: unknown) => {
    network = undefined;
    throw error;
  });
  return network;
}

export const loadRelease: typeof api.loadRelease = async (source) =>
  parseRelease(await (await fileOf(source)).text());

export const openData: typeof api.openData = async (sources, options = {}) => {
  const { signal } = options;
  const files = await Promise.all([sources].flat().map((source) => fileOf(source, signal)));
  return dataOver((settings) => openFiles(files, { settings, signal }), loadNetwork, options);
};
