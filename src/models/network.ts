/** The built-in planner's network, on onnxruntime-web. */
import { Tokenizer } from '@huggingface/tokenizers';
import type { Network, Tensor, Tensors } from '../engine/ports.ts';
import { OnnxTensor, openOnnx } from './onnx.ts';

export function createTokenizer(file: Uint8Array): Network['tokenize'] {
  const tokenizer = new Tokenizer(JSON.parse(new TextDecoder().decode(file)) as object, {});
  return (text) => tokenizer.encode(text, { add_special_tokens: false }).ids;
}

async function openGraph(bytes: Uint8Array): Promise<(inputs: Tensors) => Promise<Tensors>> {
  const run = await openOnnx(bytes);
  return async (inputs) => {
    const feeds = Object.entries(inputs).map(
      ([name, { data, dims }]) => [name, new OnnxTensor(data, dims)] as const,
    );
    const outputs = Object.entries(await run(Object.fromEntries(feeds)));
    return Object.fromEntries(outputs.map(([name, { data, dims }]) => [name, { data, dims } as Tensor]));
  };
}

/** `read` gives the bytes of a file of public/planner/. */
export async function openNetwork(read: (name: string) => Promise<Uint8Array>): Promise<Network> {
  const [words, encoder, decoder] = await Promise.all([
    read('tokenizer.json'),
    read('encoder.onnx'),
    read('decoder.onnx'),
  ]);
  return {
    tokenize: createTokenizer(words),
    encode: await openGraph(encoder),
    step: await openGraph(decoder),
  };
}
