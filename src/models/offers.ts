/** The models that can be downloaded, and which of them this machine can run. */
import offered from './offers.json' with { type: 'json' };

export interface Offer {
  /** Also a part of the address of each of its files. */
  readonly id: string;
  readonly name: string;
  readonly note: string;
  readonly downloadMb: number;
  readonly memoryMb: number;
  /** A GGUF file for wllama. A model without one runs on WebLLM. */
  readonly url?: string;
}

export interface Gpu {
  /** Why WebLLM cannot run here, if it cannot. */
  readonly obstacle?: string;
  readonly f16: boolean;
  /** A GPU that the browser emulates is slower than running on the processor. */
  readonly emulated: boolean;
  readonly small: boolean;
}

export interface Menu {
  readonly offers: readonly Offer[];
  readonly recommended: string;
  /** What about this machine shaped the menu. */
  readonly remark?: string;
}

/** What WebLLM asks of a device before it starts. */
const NEEDED_LIMITS = {
  maxBufferSize: 2 ** 28,
  maxStorageBufferBindingSize: 2 ** 27,
  maxComputeWorkgroupStorageSize: 2 ** 15,
  maxStorageBuffersPerShaderStage: 10,
} as const;

export async function probeGpu(host: { gpu?: GPU; deviceMemory?: number } = navigator): Promise<Gpu> {
  const none = { f16: false, emulated: false, small: true };
  if (!host.gpu) return { ...none, obstacle: 'This browser has no WebGPU' };
  const adapter = await host.gpu.requestAdapter({ powerPreference: 'high-performance' }).catch(() => null);
  if (!adapter)
    return { ...none, obstacle: 'WebGPU found no graphics adapter (is hardware acceleration off?)' };

  const names = Object.keys(NEEDED_LIMITS) as (keyof typeof NEEDED_LIMITS)[];
  const short = names.find((name) => adapter.limits[name] < NEEDED_LIMITS[name]);
  if (short)
    return {
      ...none,
      obstacle: `The graphics adapter is too limited (${short} is ${adapter.limits[short]})`,
    };
  return {
    f16: adapter.features.has('shader-f16'),
    emulated: adapter.info.isFallbackAdapter,
    // WebGPU does not tell the size of its memory. Phones and old chips show themselves by small buffers.
    small: adapter.limits.maxStorageBufferBindingSize < 2 ** 29 || (host.deviceMemory ?? 8) < 4,
  };
}

export function menuFor(gpu: Gpu): Menu {
  const precision = gpu.f16 ? 'f16' : 'f32';
  const onGpu: Offer[] = offered.gpu.map((offer) => ({
    ...offer,
    id: `${offer.id}-q4${precision}_1-MLC`,
    name: offer.id,
    memoryMb: offer.memoryMb[precision],
  }));
  const offers = gpu.obstacle ? offered.cpu : [...onGpu, ...offered.cpu];
  const recommended = gpu.obstacle || gpu.emulated ? offered.cpu[0] : onGpu[gpu.small ? 0 : 1];
  return { offers, recommended: recommended?.id ?? '', remark: remarkOn(gpu) };
}

function remarkOn(gpu: Gpu): string | undefined {
  const wayOn = 'A local server, or a browser with WebGPU, is much faster.';
  if (gpu.obstacle) return `${gpu.obstacle}, so models run on the processor. ${wayOn}`;
  if (gpu.emulated) return `WebGPU is only emulated here, so the processor is the better choice. ${wayOn}`;
  if (!gpu.f16)
    return 'This GPU has no 16-bit shaders (shader-f16), so the 32-bit builds are offered. They need more memory.';
  return undefined;
}

export const embedderOffer = offered.embedder;
