/** Lets callbacks and abort signals cross to the engine worker as arguments. Both sides import it. */
import { proxy, transferHandlers, type TransferHandler } from 'comlink';

const signals: TransferHandler<AbortSignal, { aborted: boolean; port: MessagePort }> = {
  canHandle: (value) => value instanceof AbortSignal,
  serialize(signal) {
    const { port1, port2 } = new MessageChannel();
    signal.addEventListener('abort', () => port1.postMessage('abort'), { once: true });
    return [{ aborted: signal.aborted, port: port2 }, [port2]];
  },
  deserialize({ aborted, port }) {
    const controller = new AbortController();
    if (aborted) controller.abort();
    port.onmessage = () => controller.abort();
    return controller.signal;
  },
};

transferHandlers.set('abort-signal', signals);

export function sendable(argument: unknown): unknown {
  return typeof argument === 'function' ? proxy(argument) : argument;
}
