<script lang="ts">
  import Settings from '@lucide/svelte/icons/settings';
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import { settings } from '../state/settings.svelte.ts';

  const themes = [
    ['system', 'As the system'],
    ['light', 'Light'],
    ['dark', 'Dark'],
  ] as const;
  const keys = [
    ['/', 'Go to the question box'],
    ['↑', 'Reword the open question, from the empty box'],
    ['Ctrl or ⌘ Enter', 'Run the SQL'],
    ['Arrows, Shift', 'Move and select in a grid'],
    ['Enter', 'Sort by a header, or open the rows behind a total'],
    ['+ and -', 'Widen or narrow a column'],
    ['Ctrl or ⌘ C', 'Copy the selected cells'],
  ];

  let open = $state(false);
</script>

<Button variant="ghost" icon={Settings} label="Settings" onclick={() => (open = true)} />

<Dialog bind:open title="Settings">
  <fieldset>
    <legend class="eyebrow">Theme</legend>
    <div class="row themes">
      {#each themes as [theme, name] (theme)}
        <label>
          <input
            type="radio"
            name="theme"
            checked={settings.values.theme === theme}
            onchange={() => settings.change({ theme })}
          />
          {name}
        </label>
      {/each}
    </div>
  </fieldset>
  <fieldset>
    <legend class="eyebrow">Answers</legend>
    <label>
      <input
        type="checkbox"
        aria-describedby="fixes-help"
        checked={settings.values.fixes}
        onchange={({ currentTarget }) => settings.change({ fixes: currentTarget.checked })}
      />
      Fix faults that the data shows
    </label>
    <p id="fixes-help" class="muted small">
      Such as a tie at the limit, numbers stored as text, padded values, or a sum that a join repeats. When
      this is off they are only reported.
    </p>
  </fieldset>
  <div>
    <h3 class="eyebrow">Keys</h3>
    <dl class="small">
      {#each keys as [key, action] (key)}
        <dt><kbd>{key}</kbd></dt>
        <dd>{action}</dd>
      {/each}
    </dl>
  </div>
</Dialog>

<style>
  legend,
  h3 {
    margin-bottom: var(--space-1);
    padding: 0;
  }
  .themes {
    --gap: var(--space-4);
  }
  label {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: 1.75rem;
  }
  input {
    margin: 0;
  }
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: var(--space-1) var(--space-4);
  }
</style>
