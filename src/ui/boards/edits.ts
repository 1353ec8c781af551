/** Changes to a board's tiles. Each goes by id, so that it still holds when another tab has changed the board. */
import type { Board, Tile } from '../../report/board.ts';

type Edit = (board: Board) => Board;

export function changing(id: string, fields: Partial<Tile>): Edit {
  return (board) => ({
    ...board,
    tiles: board.tiles.map((tile) => (tile.id === id ? ({ ...tile, ...fields } as Tile) : tile)),
  });
}

export function removing(id: string): Edit {
  return (board) => ({ ...board, tiles: board.tiles.filter((tile) => tile.id !== id) });
}

/** Adds the tile, or moves it. */
export function placing(tile: Tile, at: number): Edit {
  return (board) => {
    const own = board.tiles.find(({ id }) => id === tile.id) ?? tile;
    return { ...board, tiles: removing(tile.id)(board).tiles.toSpliced(at, 0, own) };
  };
}
