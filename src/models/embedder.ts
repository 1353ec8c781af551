/** A sentence encoder in ONNX form, such as all-MiniLM-L6-v2: the mean of its token vectors, at unit length. */
import { Tokenizer } from '@huggingface/tokenizers';
import type { Embedder } from '../engine/ports.ts';
import { OnnxTensor, openOnnx } from './onnx.ts';

const MOST_TOKENS = 128;

/** `read` gives a file of the encoder's repository by its path. */
export async function createEmbedder(name: string, read: (path: string) => Promise<Blob>): Promise<Embedder> {
  const readJson = async (path: string): Promise<object> => JSON.parse(await (await read(path)).text());
  const tokenizer = new Tokenizer(await readJson('tokenizer.json'), await readJson('tokenizer_config.json'));
  const run = await openOnnx(new Uint8Array(await (await read('onnx/model_quantized.onnx')).arrayBuffer()));

  async function embedOne(text: string): Promise<Float32Array> {
    const ids: number[] = tokenizer.encode(text).ids.slice(0, MOST_TOKENS);
    const tensor = (values: number[]): OnnxTensor =>
      new OnnxTensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
    const outputs = await run({
      input_ids: tensor(ids),
      attention_mask: tensor(ids.map(() => 1)),
      token_type_ids: tensor(ids.map(() => 0)),
    });
    const states = outputs.last_hidden_state?.data as Float32Array;
    const sum = new Float32Array(states.length / ids.length);
    states.forEach((value, index) => (sum[index % sum.length]! += value));
    const length = Math.hypot(...sum);
    return sum.map((value) => value / length);
  }

  return {
    name,
    async embed(texts) {
      const vectors = [];
      for (const text of texts) vectors.push(await embedOne(text));
      return vectors;
    },
  };
}
