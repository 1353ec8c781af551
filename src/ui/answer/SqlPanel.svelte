<!-- The SQL that ran, and the same plan in the other dialects. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import SquareTerminal from '@lucide/svelte/icons/square-terminal';
  import type { Plan } from '../../engine/sql/plan/schema.ts';
  import type { DialectName } from '../../engine/sql/compile.ts';
  import { sqlConsole } from '../console/console.svelte.ts';
  import SqlText from '../console/SqlText.svelte';
  import Button from '../kit/Button.svelte';
  import { copyText } from '../kit/copy-text.ts';
  import MenuItem from '../kit/MenuItem.svelte';
  import Notice from '../kit/Notice.svelte';
  import Popover from '../kit/Popover.svelte';
  import { isAskOnly, route } from '../shell/route.svelte.ts';
  import { engine } from '../state/engine.ts';
  import { openData } from '../state/open-data.svelte.ts';

  let { sql, plan }: { sql: string; plan: Plan | null } = $props();

  const dialects = {
    sqlite: 'SQLite',
    duckdb: 'DuckDB',
    postgres: 'PostgreSQL',
    redshift: 'Redshift',
    bigquery: 'BigQuery',
  } satisfies Record<DialectName, string>;

  let other = $state.raw<{ name: string; sql: string; lints: readonly string[] }>();

  function copyAs(plan: Plan, dialect: DialectName): Promise<void> {
    const name = dialects[dialect];
    const written = engine.sql.write(plan, dialect).then((compiled) => {
      other = dialect === openData.dialect ? undefined : { name, ...compiled };
      return compiled.sql;
    });
    return copyText(written, `${name} SQL`);
  }

  function edit(): void {
    sqlConsole.text = sql;
    route.go('sql');
  }
</script>

<SqlText {sql} />
<div class="row">
  <Button size="small" icon={Copy} onclick={() => copyText(sql, 'the SQL')}>Copy SQL</Button>
  {#if plan}
    <Popover label="Dialects">
      {#snippet trigger(opens)}<Button size="small" {...opens}>Copy as…</Button>{/snippet}
      {#snippet children(close)}
        {#each Object.keys(dialects) as DialectName[] as dialect (dialect)}
          <MenuItem onclick={() => (close(), copyAs(plan, dialect))}>{dialects[dialect]}</MenuItem>
        {/each}
      {/snippet}
    </Popover>
  {/if}
  {#if !isAskOnly}<Button size="small" icon={SquareTerminal} onclick={edit}>Edit in the console</Button>{/if}
</div>
{#if other}
  <section class="stack" aria-label="{other.name} SQL">
    <p class="eyebrow">For {other.name}. It was not run there.</p>
    {#each other.lints as lint, index (index)}<Notice tone="warning">{lint}</Notice>{/each}
    <SqlText sql={other.sql} />
  </section>
{/if}
