/** The one way into onnxruntime-web, which the planner's network and the encoder share. */
import { env, InferenceSession } from 'onnxruntime-web/wasm';

export { Tensor as OnnxTensor } from 'onnxruntime-web/wasm';

// Threads need a cross-origin isolated page, and gain little on such small networks.
env.wasm.numThreads = 1;

let last: Promise<unknown> = Promise.resolve();

/** A run keeps its arguments on the WebAssembly stack across awaits, so two that overlap corrupt the runtime. */
function inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
  const turn = last.then(work);
  last = turn.catch(() => {});
  return turn;
}

export async function openOnnx(
  bytes: Uint8Array,
): Promise<(feeds: InferenceSession.FeedsType) => Promise<InferenceSession.ReturnType>> {
  const session = await InferenceSession.create(bytes);
  return (feeds) => inTurn(() => session.run(feeds));
}
