<script lang="ts">
  import FileIcon from '@lucide/svelte/icons/file';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import X from '@lucide/svelte/icons/x';
  import Button from '../kit/Button.svelte';
  import { notices } from '../state/notices.svelte.ts';
  import { opening, type HeldFile } from './opening.svelte.ts';
  import { workspaces } from './workspaces.svelte.ts';

  let { file, onpreview }: { file: HeldFile; onpreview: () => void } = $props();
  let confirming = $state(false);
  const findings = $derived(opening.reports.find((report) => report.file === file.name)?.findings ?? []);
  const warnings = $derived(findings.filter(({ kind }) => kind !== 'read-as'));

  function remove(): void {
    if (file.edited && !confirming) confirming = true;
    else void notices.attempt('Could not open the other files', () => workspaces.remove(file.name));
  }

  /** It stands under the file's name, so it need not start with it. */
  function shortened(message: string): string {
    const rest = message.startsWith(`${file.name}: `) ? message.slice(file.name.length + 2) : message;
    return rest === message || /^\S+\.\w+ /.test(rest) ? rest : rest.charAt(0).toUpperCase() + rest.slice(1);
  }
</script>

<li>
  <div class="line">
    <button type="button" class="name" title="See how {file.name} was read" onclick={onpreview}>
      <FileIcon size={14} />
      <span class="truncate">{file.name}</span>
    </button>
    <Button variant="ghost" size="small" icon={X} label="Remove {file.name}" onclick={remove} />
  </div>
  {#if confirming}
    <p class="warning">
      It holds changes that exist only here.
      <button type="button" class="link" onclick={remove}>Remove it anyway</button>
    </p>
  {/if}
  {#if workspaces.unsaved.includes(file.id)}
    <p class="warning">
      Not saved: it will be gone after a reload.
      <button type="button" class="link" onclick={() => workspaces.saveUnsaved()}>Try again</button>
    </p>
  {/if}
  {#each warnings.slice(0, 2) as { message }, index (index)}
    <button type="button" class="warning" onclick={onpreview}>
      <TriangleAlert size={13} />
      <span class="clamped">{shortened(message)}</span>
    </button>
  {/each}
  {#if warnings.length > 2}
    <button type="button" class="warning" onclick={onpreview}>and {warnings.length - 2} more</button>
  {/if}
</li>

<style>
  .line,
  .name {
    display: flex;
    align-items: center;
    min-width: 0;
  }

  button.name,
  button.warning,
  .link {
    border: 0;
    font: inherit;
    text-align: start;
    cursor: pointer;
  }

  button.name {
    flex: 1;
    gap: var(--space-2);
    padding: var(--space-1) var(--space-2);
    border-radius: var(--radius-sm);
    background: none;
    color: inherit;
    font-size: var(--text-sm);
  }

  .name:hover {
    background: var(--surface-hover);
  }

  li :global(svg) {
    flex: none;
  }

  li .warning {
    width: 100%;
    margin-block: 2px;
    padding: var(--space-1) var(--space-2);
    border-radius: var(--radius-sm);
    background: var(--warning-soft);
    color: var(--text);
    font-size: var(--text-xs);
    overflow-wrap: anywhere;
  }

  button.warning {
    display: flex;
    gap: var(--space-2);
  }

  .warning :global(svg) {
    margin-top: 2px;
    color: var(--warning);
  }

  .clamped {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 4;
    line-clamp: 4;
    overflow: hidden;
  }

  .link {
    padding: 0;
    background: none;
    color: inherit;
    text-decoration: underline;
  }
</style>
