<!-- Puts a tile on a board of the open workspace. -->
<script lang="ts">
  import LayoutDashboard from '@lucide/svelte/icons/layout-dashboard';
  import Pin from '@lucide/svelte/icons/pin';
  import Plus from '@lucide/svelte/icons/plus';
  import type { Board, Tile } from '../../report/board.ts';
  import { counted } from '../grid/format.ts';
  import Button from '../kit/Button.svelte';
  import MenuItem from '../kit/MenuItem.svelte';
  import Popover from '../kit/Popover.svelte';
  import { isAskOnly } from '../shell/route.svelte.ts';
  import { notices } from '../state/notices.svelte.ts';

  let { make, label = 'Pin' }: { make: () => Tile | Promise<Tile>; label?: string } = $props();

  /** Only on demand, since the ask-only page must not touch the visitor's workspaces. */
  async function load() {
    const { boards } = await import('./boards.svelte.ts');
    await boards.follow();
    return boards;
  }

  function pin(board?: Board): Promise<void> {
    return notices.attempt('It was not pinned', async () => {
      const tile = await make();
      await (await load()).pin(tile, board);
    });
  }

  const focusFirst = (menu: HTMLElement): void => menu.querySelector('button')?.focus();
</script>

{#if !isAskOnly}
  <Popover label="Pin to a board" align="end">
    {#snippet trigger(opens)}
      <Button variant="ghost" size="small" icon={Pin} collapse={label === 'Pin'} {...opens}>{label}</Button>
    {/snippet}
    {#snippet children(close)}
      {#await load() then { all }}
        <div {@attach focusFirst}>
          {#each all.toReversed() as board (board.id)}
            <MenuItem
              icon={LayoutDashboard}
              hint={counted(board.tiles.length, 'tile')}
              onclick={() => (close(), pin(board))}
            >
              {board.title}
            </MenuItem>
          {/each}
          <MenuItem icon={Plus} onclick={() => (close(), pin())}>New board</MenuItem>
        </div>
      {/await}
    {/snippet}
  </Popover>
{/if}
