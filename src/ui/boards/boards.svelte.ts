/** The boards of the open workspace. A change shows at once, and is then made to the stored board. */
import { takeTurns } from '../../engine/turns.ts';
import { mostTiles, newBoard, type Board, type Tile } from '../../report/board.ts';
import { changeBoard, readBoards, removeBoard, watchBoards, type StoredBoards } from '../../store/boards.ts';
import { workspaces } from '../files/workspaces.svelte.ts';
import { route } from '../shell/route.svelte.ts';
import { engine } from '../state/engine.ts';
import { notices } from '../state/notices.svelte.ts';

export type BoardEdit = (board: Board) => Board;

class Boards {
  all = $state.raw<StoredBoards['boards']>([]);
  unreadable = $state.raw<StoredBoards['unreadable']>([]);
  /** The workspace that `all` belongs to. */
  workspace = $state<string>();
  /** The board that was shown or pinned to last. */
  recentId = $state<string>();
  /** The board that was deleted last, while it can still be brought back. */
  deleted = $state.raw<Board>();
  readonly #inTurn = takeTurns();
  /** Changes that show, and that the store does not hold yet. */
  #unsaved = 0;

  constructor() {
    watchBoards(() => void this.follow());
  }

  /** Catches up with the open workspace, and with other tabs. */
  follow(): Promise<void> {
    return notices.attempt('Could not read your boards', () =>
      this.#inTurn(async () => {
        const { id } = workspaces;
        if (id !== this.workspace) [this.all, this.deleted] = [[], undefined];
        const { boards, unreadable } = await readBoards(id).finally(() => (this.workspace = id));
        if (this.#unsaved === 0) [this.all, this.unreadable] = [boards, unreadable];
      }),
    );
  }

  async add(board: Board): Promise<void> {
    if (this.workspace !== workspaces.id) await this.follow();
    [this.all, this.recentId, this.deleted] = [[...this.all, board], board.id, undefined];
    await this.#save((workspace) => changeBoard(workspace, board, () => board));
  }

  async create(title: string, tiles: Tile[] = []): Promise<Board> {
    if (this.workspace !== workspaces.id) await this.follow();
    let free = title;
    for (let n = 2; this.all.some((board) => board.title === free); n++) free = `${title} ${n}`;
    const board = newBoard(free, tiles);
    await this.add(board);
    return board;
  }

  showOverview(): Promise<void> {
    return notices.attempt('Could not make an overview', async () => {
      const tiles = await engine.boards.overview();
      if (tiles.length === 0) throw new Error('The open data has no table with rows.');
      route.go('boards', (await this.create(`Overview of ${workspaces.name}`, tiles)).id);
    });
  }

  change(board: Board, edit: BoardEdit): Promise<void> {
    this.all = this.all.map((other) => (other.id === board.id ? edit(other) : other));
    return this.#save((workspace) => changeBoard(workspace, board, edit));
  }

  /** With no board, to a new one. */
  async pin(tile: Tile, board?: Board): Promise<void> {
    if (board && board.tiles.length >= mostTiles)
      throw new Error(`A board holds ${mostTiles} tiles at most.`);
    if (board) await this.change(board, (stored) => ({ ...stored, tiles: [...stored.tiles, tile] }));
    const { id, title } = board ?? (await this.create('Board', [tile]));
    this.recentId = id;
    notices.info(`Pinned to ${title}`);
  }

  remove(board: Board): Promise<void> {
    [this.all, this.deleted] = [this.all.filter(({ id }) => id !== board.id), board];
    return this.#save((workspace) => removeBoard(workspace, board.id));
  }

  #save(write: (workspace: string) => Promise<void>): Promise<void> {
    const { id } = workspaces;
    this.#unsaved++;
    return notices.attempt('The change to the board will not outlast this visit', () =>
      this.#inTurn(() => write(id).finally(() => this.#unsaved--)),
    );
  }
}

export const boards = new Boards();
