/** The boards of each workspace. */
import { z } from 'zod';
import { same } from '../engine/sql/plan/walk.ts';
import { BOARD_VERSION, boardSchema, type Board } from '../report/board.ts';
import { defineCollection } from './records.ts';

/** One record for each board. Its key holds the workspace, so that even an unreadable one can be told apart. */
const records = defineCollection({
  name: 'boards',
  version: BOARD_VERSION,
  schema: z.object({ createdAt: z.number(), board: boardSchema }),
});

const keyOf = (workspace: string, id: string): string => `${workspace}/${id}`;

export interface StoredBoards {
  /** Oldest first. */
  readonly boards: readonly Board[];
  /** They stay in the store as they are. */
  readonly unreadable: readonly { readonly key: string; readonly reason: string }[];
}

export async function readBoards(workspace: string): Promise<StoredBoards> {
  const all = await records.list();
  const isOwn = ({ key }: { key: string }): boolean => key.startsWith(keyOf(workspace, ''));
  const own = all.records.filter(isOwn).sort((a, b) => a.value.createdAt - b.value.createdAt);
  return { boards: own.map(({ value }) => value.board), unreadable: all.unreadable.filter(isOwn) };
}

/** `edit` is given the board as it is stored now, which another tab may have changed, or else `board`. */
export async function changeBoard(
  workspace: string,
  board: Board,
  edit: (stored: Board) => Board,
): Promise<void> {
  await records.update(keyOf(workspace, board.id), (stored) => ({
    createdAt: stored?.createdAt ?? Date.now(),
    board: edit(stored?.board ?? board),
  }));
}

/** Takes the boards of a project or a release. One that was changed here too is kept, beside the one that comes in. */
export async function addBoards(workspace: string, boards: readonly Board[]): Promise<void> {
  const { boards: own, unreadable } = await readBoards(workspace);
  const contentOf = ({ period, filters, tiles }: Board): unknown => ({ period, filters, tiles });
  for (const board of boards) {
    if (own.some((other) => same(contentOf(other), contentOf(board)))) continue;
    const isTaken =
      own.some(({ id }) => id === board.id) ||
      unreadable.some(({ key }) => key === keyOf(workspace, board.id));
    const added = isTaken ? { ...board, id: crypto.randomUUID(), title: `${board.title} (imported)` } : board;
    await changeBoard(workspace, added, () => added);
  }
}

export function removeBoard(workspace: string, id: string): Promise<void> {
  return records.remove(keyOf(workspace, id));
}

export function watchBoards(listener: () => void): () => void {
  return records.watch(listener);
}

export async function forgetBoards(workspace: string): Promise<void> {
  const { boards, unreadable } = await readBoards(workspace);
  for (const key of [...boards.map(({ id }) => keyOf(workspace, id)), ...unreadable.map(({ key }) => key)])
    await records.remove(key);
}
