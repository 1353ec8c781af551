/** What the back ends that run in the tab have in common: how they load, and how they fail. */
import type { Model } from '../engine/ports.ts';

export interface LocalModel extends Model {
  unload(): Promise<void>;
}

export interface LoadProgress {
  readonly phase: 'downloading' | 'starting';
  /** From 0 to 1, when known. */
  readonly share?: number;
}

export interface LoadOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: LoadProgress) => void;
  /** Called once if the model stops for good after it was loaded. */
  readonly onLost?: (error: ModelError) => void;
}

export const CONTEXT_TOKENS = 4096;

const MESSAGES = {
  download: 'The model could not be downloaded. Check the connection, and try again.',
  corrupt: 'The downloaded model is damaged, so it was deleted. Try again to download it afresh.',
  storage: "The browser's storage is full. Delete another model or free some disk space, and try again.",
  'no-gpu': 'WebGPU cannot run this model here. Choose one that runs on the processor, or a local server.',
  'device-lost':
    'The GPU stopped, most likely for lack of memory. Close other tabs and try again, or choose a smaller model.',
  memory: 'The model does not fit in the memory that a tab may use. Choose a smaller one, or a local server.',
  'not-a-model':
    'The file is not a complete GGUF model that llama.cpp can run. Download it again, or choose another.',
  stuck: 'The model stopped responding, so it was unloaded. Try again, or choose a smaller model.',
  failed: 'The model failed. Try again, or choose another.',
} as const;

/** Its message names the cause and the way on, then quotes what the runtime said. */
export class ModelError extends Error {
  override readonly name = 'ModelError';
  readonly kind: keyof typeof MESSAGES;

  constructor(kind: ModelError['kind'], cause?: unknown) {
    const detail = cause === undefined ? '' : ` (${describe(cause).slice(0, 200)})`;
    super(MESSAGES[kind] + detail, { cause });
    this.kind = kind;
  }
}

export function describe(cause: unknown): string {
  return cause instanceof Error ? `${cause.name}: ${cause.message}` : String(cause);
}
