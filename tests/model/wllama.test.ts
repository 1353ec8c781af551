/** Why a download is kept or deleted, against a stand-in for llama.cpp. tests/browser/model.spec.ts runs the real one. */
import { beforeEach, expect, test, vi } from 'vitest';
import { deleteStored } from '../../src/models/stored-files.ts';
import { downloadGguf } from '../../src/models/wllama.ts';

const failure = vi.hoisted(() => ({ logged: undefined, thrown: undefined }));

vi.mock('../../src/models/stored-files.ts', () => ({
  fetchStored: async () => new Blob(['GGUF']),
  deleteStored: vi.fn(),
}));
vi.mock('@wllama/wllama', () => ({
  Wllama: class {
    constructor(_, { logger }) {
      this.logger = logger;
    }
    setCompat() {}
    async exit() {}
    async loadModel() {
      if (failure.logged) this.logger.error(failure.logged);
      if (failure.thrown) throw new Error(failure.thrown);
    }
    getLoadedContextInfo = () => ({ n_vocab: 0 });
  },
}));

beforeEach(() => vi.clearAllMocks());

test.each([
  ['error loading model: unable to allocate CPU buffer', undefined, 'memory', 0],
  [undefined, 'Array buffer allocation failed', 'memory', 0],
  [undefined, '(ABORT) ', 'failed', 0],
  ['error loading model: tensor data is not within the file bounds', undefined, 'corrupt', 1],
])('llama.cpp logs %j and throws %j', async (logged, thrown, kind, deletions) => {
  Object.assign(failure, { logged, thrown });
  await expect(downloadGguf('model.gguf', 'model', {})).rejects.toMatchObject({ kind });
  expect(deleteStored).toHaveBeenCalledTimes(deletions);
});
