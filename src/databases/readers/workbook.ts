/** Reads a workbook, with a table for each that its sheets hold. */
import type { Reader } from '../duckdb/workspace.ts';
import { bytesOf } from '../engine.ts';
import { loadGrid } from '../grid/load.ts';
import { FileError, stemOf } from '../source.ts';
import { readOtherKind } from '../workbook/other-kinds.ts';
import { readXlsx } from '../workbook/xlsx.ts';

/** Of the time that a large workbook takes, about this much goes on its XML. */
const shareOfXml = 0.5;
const zipStart = 0x50;

export const read: Reader = async (input, workspace) => {
  const bytes = await bytesOf(workspace.host, input);
  const onShare = (share: number): void =>
    workspace.host.report({ label: `Reading ${input.name}`, share: share * shareOfXml });
  const all =
    (bytes[0] === zipStart && readXlsx(bytes, input.name, onShare)) || readOtherKind(bytes, input.name);
  const filled = all.filter(({ valueCount }) => valueCount > 0);
  if (filled.length === 0) throw new FileError(`${input.name} is empty: none of its sheets has a value.`);
  const covers = filled.filter(({ valueCount }) => valueCount === 1);
  const sheets = covers.length < filled.length ? filled.filter((sheet) => !covers.includes(sheet)) : filled;
  for (const { name } of filled.filter((sheet) => !sheets.includes(sheet)))
    workspace.note(input, 'read-as', `the sheet "${name}" has only one cell, and is left out.`);

  const tables = sheets.flatMap((looks) => {
    if (looks.isHiddenSheet)
      workspace.note(
        input,
        'read-as',
        `the sheet "${looks.name}" is hidden in the workbook, and is read too.`,
      );
    const sheet = sheets.length > 1 ? looks.name : undefined;
    const name = sheet ?? stemOf(input.name);
    return loadGrid(workspace, { input, grid: looks.grid, name, sheet, looks, shareDone: shareOfXml });
  });
  return { tables };
};
