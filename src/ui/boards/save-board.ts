/** Saves a board that has run: as one page that loads nothing, or as a workbook. */
import { fileStem, saveFile } from '../kit/save-file.ts';
import { savePage } from '../kit/save-page.ts';
import { engine } from '../state/engine.ts';
import SavedBoard from './SavedBoard.svelte';
import { sheetsOf, type Exported } from './sheets.ts';

const onPaper = '@page { margin: 10mm } @media print { body { background: none } }';

export async function saveBoard(format: 'html' | 'xlsx', exported: Exported): Promise<void> {
  const { title } = exported.board;
  if (format === 'html') return savePage(title, SavedBoard, exported, { style: onPaper });
  saveFile(`${fileStem(title)}.xlsx`, await engine.boards.workbook(sheetsOf(exported)));
}
