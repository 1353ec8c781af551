<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Copy from '@lucide/svelte/icons/copy';
  import LayoutDashboard from '@lucide/svelte/icons/layout-dashboard';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash';
  import { untrack } from 'svelte';
  import type { Board } from '../../report/board.ts';
  import { workspaces } from '../files/workspaces.svelte.ts';
  import { counted } from '../grid/format.ts';
  import Button from '../kit/Button.svelte';
  import MenuItem from '../kit/MenuItem.svelte';
  import Notice from '../kit/Notice.svelte';
  import Popover from '../kit/Popover.svelte';
  import { route } from '../shell/route.svelte.ts';
  import { settings } from '../state/settings.svelte.ts';
  import BoardPage from './BoardPage.svelte';
  import { boards } from './boards.svelte.ts';
  import OverviewOffer from './OverviewOffer.svelte';
  import WordingDialog from './WordingDialog.svelte';

  const isLoaded = $derived(boards.workspace === workspaces.id);
  const named = (id?: string): Board | undefined => boards.all.find((board) => board.id === id);
  const current = $derived(
    isLoaded ? (named(route.detail) ?? named(boards.recentId) ?? boards.all.at(-1)) : undefined,
  );
  let renaming = $state(false);

  $effect(() => {
    void workspaces.id;
    untrack(() => boards.follow());
  });

  $effect(() => {
    if (current) boards.recentId = current.id;
  });

  async function show(making: Promise<Board>): Promise<void> {
    route.go('boards', (await making).id);
  }

  async function restore(board: Board): Promise<Board> {
    await boards.add(board);
    return board;
  }

  const duplicate = (board: Board): Promise<Board> =>
    restore({ ...board, id: crypto.randomUUID(), title: `${board.title} (copy)` });
</script>

<div class="view">
  {#each boards.unreadable as { key, reason } (key)}<Notice tone="warning">{reason}</Notice>{/each}
  {#if boards.deleted}
    {const board = $derived(boards.deleted)}
    <p class="row small" role="status">
      <span class="muted truncate">Deleted “{board.title}”</span>
      <Button size="small" onclick={() => show(restore(board))}>Bring it back</Button>
    </p>
  {/if}

  {#each current ? [current] : [] as board (board.id)}
    <BoardPage
      {board}
      files={workspaces.fileNames}
      fixes={settings.values.fixes}
      isOpening={workspaces.busy}
      editable
      onchange={(edit) => boards.change(board, edit)}
    >
      {#snippet heading()}
        <h1>{board.title}</h1>
        <Popover label="Boards">
          {#snippet trigger(opens)}
            <Button variant="ghost" size="small" icon={ChevronDown} label="All boards" {...opens} />
          {/snippet}
          {#snippet children(close)}
            {#each boards.all as { id, title, tiles } (id)}
              <MenuItem
                aria-current={id === board.id}
                hint={counted(tiles.length, 'tile')}
                onclick={() => (close(), route.go('boards', id))}
              >
                {title}
              </MenuItem>
            {/each}
            <hr />
            <MenuItem icon={Plus} onclick={() => (close(), show(boards.create('Board')))}>New board</MenuItem>
            <MenuItem icon={LayoutDashboard} onclick={() => (close(), boards.showOverview())}>
              New overview
            </MenuItem>
            <hr />
            <MenuItem icon={Pencil} onclick={() => (close(), (renaming = true))}>Rename this board</MenuItem>
            <MenuItem icon={Copy} onclick={() => (close(), show(duplicate(board)))}>Duplicate it</MenuItem>
            <MenuItem icon={Trash} onclick={() => (close(), boards.remove(board))}>Delete it</MenuItem>
          {/snippet}
        </Popover>
      {/snippet}
    </BoardPage>
    {#if renaming}
      <WordingDialog
        heading="Rename the board"
        title={board.title}
        onsave={({ title }) => boards.change(board, (stored) => ({ ...stored, title }))}
        onclose={() => (renaming = false)}
      />
    {/if}
  {:else}
    {#if isLoaded}
      <div class="stack empty">
        <h1>Boards</h1>
        <p class="muted">
          A board is a page of answers under one period and the same filters. It runs again on next month’s
          file, and saves as a page or a workbook. Pin any answer to start one.
        </p>
        <OverviewOffer />
        <div>
          <Button icon={Plus} onclick={() => show(boards.create('Board'))}>Start an empty board</Button>
        </div>
      </div>
    {/if}
  {/each}
</div>

<style>
  .view {
    max-width: 84rem;
    padding-top: var(--space-4);
  }
  .empty {
    max-width: 38rem;
    margin: clamp(1rem, 12vh, 7rem) auto 0;
  }
  h1 {
    min-width: 0;
    overflow-wrap: anywhere;
  }
  hr {
    margin: var(--space-1) 0;
    border: 0;
    border-top: 1px solid var(--border);
  }
</style>
