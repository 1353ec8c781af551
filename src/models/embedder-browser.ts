/** The optional encoder, downloaded once and kept with the models. */

import type { Embedder } from '../engine/ports.ts';
import { createEmbedder } from './embedder.ts';
import { ModelError } from './local-model.ts';
import { embedderOffer } from './offers.ts';
import { deleteStored, fetchStored } from './stored-files.ts';

export async function loadEmbedder(): Promise<Embedder> {
  const { id, url } = embedderOffer;
  try {
    return await createEmbedder(id, (path) => fetchStored(url + path));
  } catch (error) {
    // A part of its files would pass for the whole on the next visit.
    await deleteStored(id);
    throw error instanceof ModelError ? error : new ModelError('corrupt', error);
  }
}
