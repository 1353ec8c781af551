<!-- The settings behind the three efforts, for the model in use. -->
<script lang="ts">
  import { settingsFor, settingsSchema, type ModelSettings } from '../../engine/planners/llm/settings.ts';
  import Button from '../kit/Button.svelte';
  import { models } from './models.svelte.ts';

  let { modelName }: { modelName: string } = $props();

  const switches = {
    define: 'Ask it what an unknown word means',
    judge: 'Let it judge close calls',
  } as const;
  const counts = {
    retries: 'Retries',
    samples: 'Further votes',
    promptTokens: 'Tokens in a prompt',
    callSeconds: 'Seconds for a call',
  } as const;

  const changed = $derived(models.settings[modelName] ?? {});
  const settings = $derived(settingsFor(modelName, models.effort, changed));

  function change(
    name: keyof ModelSettings,
    value: unknown,
    input: HTMLInputElement | HTMLSelectElement,
  ): void {
    const parsed = settingsSchema.partial().safeParse({ ...changed, [name]: value });
    input.setCustomValidity(parsed.error?.issues[0]?.message ?? '');
    if (parsed.success) void models.setSettings(modelName, parsed.data);
    else input.reportValidity();
  }

  function entries<Name extends string>(labels: Record<Name, string>): [Name, string][] {
    return Object.entries(labels) as [Name, string][];
  }
</script>

<details>
  <summary>Techniques for this model</summary>
  <div class="stack small">
    <div class="fields">
      <label class="field">
        It writes
        <select
          value={settings.language}
          onchange={({ currentTarget: input }) => change('language', input.value, input)}
        >
          <option value="sql">SQL</option>
          <option value="query">Query notation</option>
        </select>
      </label>
      {#each entries(counts) as [name, label] (name)}
        <label class="field">
          {label}
          <input
            type="number"
            value={settings[name]}
            onchange={({ currentTarget: input }) => change(name, input.valueAsNumber, input)}
          />
        </label>
      {/each}
    </div>
    {#each entries(switches) as [name, label] (name)}
      <label class="row">
        <input
          type="checkbox"
          checked={settings[name]}
          onchange={({ currentTarget: input }) => change(name, input.checked, input)}
        />
        {label}
      </label>
    {/each}
    <div class="row">
      <Button
        size="small"
        disabled={Object.keys(changed).length === 0}
        onclick={() => models.setSettings(modelName, {})}
      >
        Back to the defaults
      </Button>
    </div>
  </div>
</details>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(9rem, 1fr));
    gap: var(--space-3);
    padding-top: var(--space-3);
  }
</style>
