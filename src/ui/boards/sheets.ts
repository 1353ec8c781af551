/** A board as the sheets of a workbook: one that says what it is, and one for each tile. Figures stay numbers. */
import type { Rows } from '../../engine/ports.ts';
import type { Board, Tile } from '../../report/board.ts';
import type { WhyView } from '../../session/analysis.ts';
import type { ResultColumn } from '../../session/results/columns.ts';
import type { Sheet } from '../../session/results/xlsx.ts';
import { cornerName, lineNames, pivotCaption } from '../analysis/pivot-words.ts';
import { changeSentence, whyNotes } from '../analysis/why-words.ts';
import type { BoardRun, Drawn } from './board-run.svelte.ts';
import { odditiesCaption, oddityWords, provenanceOf, remarksOn } from './tile-words.ts';

export interface Exported {
  readonly board: Board;
  readonly run: Pick<BoardRun, 'frame' | 'of'>;
  readonly files: readonly string[];
}

type Body = Omit<Sheet, 'name'> & { readonly resultId?: number };

const named = (...names: string[]): Sheet['columns'] => names.map((name) => ({ name, type: 'other' }));
const like = (column: ResultColumn, ...names: string[]): Sheet['columns'] =>
  names.map((name) => ({ ...column, name }));
const saying = (...lines: string[]): Body => ({ lines, columns: [], rows: [] });

function whyBody(why: WhyView): Body {
  const { from, to, isRate, splits } = why;
  return {
    lines: [changeSentence(why), ...why.warnings, whyNotes(why)],
    columns: [
      ...named('Split by', 'Segment'),
      ...like(why.level, from, to),
      ...like(why.difference, ...(isRate ? ['Mix', 'Rate'] : []), 'Change'),
    ],
    rows: splits.flatMap(({ name, lines }): Rows['rows'] =>
      lines.map(({ label, before, after, mix = 0, rate = 0, change }) => [
        name,
        label,
        before,
        after,
        ...(isRate ? [mix, rate] : []),
        change,
      ]),
    ),
  };
}

function bodyOf({ content, pivot }: Drawn): Body {
  if (content.kind === 'failed') return saying(`This tile could not run. ${content.reason}`);
  if (content.kind === 'why') return whyBody(content.why);
  if (content.kind === 'oddities') {
    const { oddities } = content;
    const rows = oddities.found.map((oddity) => [oddity.count, oddityWords(oddity)]);
    return { lines: [odditiesCaption(oddities)], columns: named('Rows', 'What is odd'), rows };
  }
  const { result, delta } = content;
  const { columns } = result;
  if (delta)
    return {
      columns: [...columns, ...like(columns[0]!, delta.from)],
      rows: [[result.firstRows[0]![0]!, delta.before]],
    };
  // A workbook has room for every row, and a pivot that was cut would hide some.
  if (!pivot || pivot.down.cut + pivot.across.cut > 0) return { columns, rows: [], resultId: result.id };
  const { down, across, cells, total = null } = pivot;
  const body = lineNames(pivot, 'down', columns).map((name, at) => [
    name,
    ...cells[at]!,
    ...(down.totals?.slice(at, at + 1) ?? []),
  ]);
  return {
    lines: [pivotCaption(pivot, columns)],
    columns: [
      ...named(cornerName(pivot)),
      ...like(
        columns[pivot.measure]!,
        ...lineNames(pivot, 'across', columns),
        ...(down.totals ? ['All'] : []),
      ),
    ],
    rows: across.totals ? [...body, ['All', ...across.totals, total]] : body,
  };
}

export function sheetsOf({ board, run, files }: Exported): (Sheet & Body)[] {
  const sheetOf = (tile: Tile): Sheet & Body => {
    const drawn = tile.kind === 'text' ? undefined : run.of(tile);
    const body = drawn
      ? bodyOf(drawn)
      : saying(...(tile.kind === 'text' ? tile.text.split('\n') : ['Not run.']));
    const { warnings, notes } = remarksOn(tile, drawn && { ...drawn, chart: undefined }, []);
    const lines = [tile.title, drawn?.reading ?? '', ...warnings, ...notes, ...(body.lines ?? [])];
    return { ...body, name: tile.title || 'Text', lines: lines.filter(Boolean) };
  };
  const about = saying(board.title, ...provenanceOf(run.frame, files), ...(run.frame?.warnings ?? []));
  return [{ name: 'About', ...about }, ...board.tiles.map(sheetOf)];
}
