<!-- One setting, which is worked out from the file unless the user chooses. -->
<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    hideLabel?: boolean;
    /** Pairs of a value and its name. */
    choices: readonly (readonly string[])[];
    chosen: Value | undefined;
    /** What was worked out. */
    found?: string;
    onchoose: (value: Value | undefined) => void;
  }

  let { label, hideLabel = false, choices, chosen, found, onchoose }: Props = $props();
  const id = $props.id();
  const foundName = $derived(choices.find(([value]) => value === found)?.[1] ?? found);
</script>

<div class="field">
  <label for={id} class={{ 'visually-hidden': hideLabel }}>{label}</label>
  <select
    {id}
    value={chosen ?? ''}
    onchange={({ currentTarget }) => onchoose((currentTarget.value || undefined) as Value)}
  >
    <option value="">{chosen === undefined && foundName ? `${foundName} (auto)` : 'Auto'}</option>
    {#each choices as [value, name] (value)}<option {value}>{name}</option>{/each}
  </select>
</div>

<style>
  .field {
    position: relative;
  }

  select {
    width: 100%;
    font-weight: 400;
  }
</style>
