/** The one way into onnxruntime-web, which the planner's network and the encoder share. */
import { env, InferenceSession } from 'onnxruntime-web/wasm';
import { takeTurns } from '../engine/turns.ts';

export { Tensor as OnnxTensor } from 'onnxruntime-web/wasm';

// Threads need a cross-origin isolated page, and gain little on such small networks.
env.wasm.numThreads = 1;

/** A run keeps its arguments on the WebAssembly stack across awaits, so two that overlap corrupt the runtime. */
const inTurn = takeTurns();

export async function openOnnx(
  bytes: Uint8Array,
): Promise<(feeds: InferenceSession.FeedsType) => Promise<InferenceSession.ReturnType>> {
  const session = await InferenceSession.create(bytes);
  return (feeds) => inTurn(() => session.run(feeds));
}
