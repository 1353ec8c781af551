/** Offers the tools to the browser's agents through WebMCP, for one workspace and until the page is left. */
import type { ToolListing } from '../../session/tools.ts';
import { workspaces } from '../files/workspaces.svelte.ts';
import { engine } from '../state/engine.ts';
import { notices } from '../state/notices.svelte.ts';
import { settings } from '../state/settings.svelte.ts';

interface ModelContext {
  registerTool(tool: object, options: { signal: AbortSignal }): Promise<void> | void;
}

const { modelContext } = document as { modelContext?: ModelContext };
const mostCalls = 20;

class Agents {
  readonly isPossible = modelContext !== undefined;
  /** The latest first. */
  calls = $state.raw<readonly { readonly name: string; readonly input: string; readonly ok: boolean }[]>([]);
  #offer = $state.raw<{ readonly workspace: string; readonly controller: AbortController } | null>(null);

  constructor() {
    $effect.root(() => {
      $effect(() => {
        if (this.#offer && this.#offer.workspace !== workspaces.id) this.withdraw();
      });
    });
  }

  get isOn(): boolean {
    return this.#offer !== null;
  }

  async offer(): Promise<void> {
    const controller = new AbortController();
    this.#offer = { workspace: workspaces.id, controller };
    try {
      for (const tool of await engine.tools.list()) {
        await modelContext?.registerTool(this.#described(tool), { signal: controller.signal });
      }
    } catch (error) {
      if (controller.signal.aborted) return;
      this.withdraw();
      notices.error('The browser did not take the tools', error);
    }
  }

  withdraw(): void {
    this.#offer?.controller.abort();
    this.#offer = null;
  }

  #described({ name, description, inputSchema, writes }: ToolListing): object {
    return {
      name,
      description,
      inputSchema,
      // Stored text reaches the agent, and may be anyone's.
      annotations: { readOnlyHint: !writes, untrustedContentHint: true },
      execute: async (input: unknown = {}, options?: { signal?: AbortSignal }) => {
        const reply = await engine.tools.call(name, input, settings.values.fixes, options?.signal);
        this.calls = [{ name, input: JSON.stringify(input), ok: reply.ok }, ...this.calls].slice(
          0,
          mostCalls,
        );
        if (writes && reply.ok) notices.info('An agent stored a definition. Check it under Knowledge.');
        return reply;
      },
    };
  }
}

export const agents = new Agents();
