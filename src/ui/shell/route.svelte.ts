/** Where in the page we are: `#/VIEW/DETAIL`. The hash keeps Back working on any static host. */

/** A link to a release opens a page that has no views: only the question box. */
// eslint-disable-next-line svelte/prefer-svelte-reactivity -- read once, and never changed
export const isAskOnly = new URLSearchParams(location.search).has('release');

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    // Someone typed a stray percent sign.
    return part;
  }
}

export function href(view: string, detail?: string): string {
  return detail === undefined ? `#/${view}` : `#/${view}/${encodeURIComponent(detail)}`;
}

class Route {
  #hash = $state(location.hash);
  readonly view = $derived(this.#hash.split('/')[1] ?? '');
  readonly detail = $derived(decoded(this.#hash.split('/')[2] ?? ''));

  constructor() {
    addEventListener('hashchange', () => (this.#hash = location.hash));
  }

  go(view: string, detail?: string): void {
    location.hash = this.#hash = href(view, detail);
  }
}

export const route = new Route();
