/** Which model the user chose, and how each kind is loaded. A runtime is fetched only when it is chosen. */
import type { LoadOptions, LocalModel } from './local-model.ts';
import { menuFor, probeGpu } from './offers.ts';

export type ModelChoice =
  | { readonly kind: 'offer'; readonly id: string }
  | { readonly kind: 'endpoint'; readonly url: string; readonly name?: string }
  | { readonly kind: 'file'; readonly file: File };

export async function loadChoice(choice: ModelChoice, options: LoadOptions): Promise<LocalModel> {
  switch (choice.kind) {
    case 'endpoint': {
      const { connectEndpoint } = await import('./endpoint.ts');
      // A content security policy cannot name an IPv6 address. Browsers reach this one as localhost.
      const url = choice.url.replace('//[::1]', '//localhost');
      return { ...(await connectEndpoint(url, choice.name, options.signal)), unload: async () => {} };
    }
    case 'file':
      return (await import('./wllama.ts')).loadGguf(choice.file, choice.file.name, options);
    case 'offer':
      return loadOffer(choice.id, options);
  }
}

async function loadOffer(id: string, options: LoadOptions): Promise<LocalModel> {
  const menu = menuFor(await probeGpu());
  const offer = menu.offers.find((offer) => offer.id === id);
  if (!offer) throw new Error(`${id} cannot run here any more. ${menu.remark ?? 'Choose another model.'}`);
  options.onProgress?.({ phase: 'downloading' });
  return offer.url
    ? (await import('./wllama.ts')).downloadGguf(offer.url, offer.name, options)
    : (await import('./webllm.ts')).loadWebLlm(offer.id, options);
}
