/** CodeMirror, set up for one SELECT over the open data. */
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  type Completion,
  type CompletionContext,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { PostgreSQL, sql, SQLite, type SQLNamespace } from '@codemirror/lang-sql';
import { bracketMatching, syntaxHighlighting } from '@codemirror/language';
import { EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import type { Catalog } from '../../engine/catalog/catalog.ts';
import type { Database } from '../../engine/ports.ts';

interface EditorOptions {
  readonly parent: HTMLElement;
  readonly text: string;
  readonly catalog: Catalog;
  readonly dialect: Database['dialect'];
  onchange(text: string): void;
  onrun(): void;
}

const theme = EditorView.theme({
  '&': { maxHeight: '45dvh' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-mono)', fontVariantLigatures: 'none', lineHeight: '1.6' },
  '.cm-content': { minHeight: '7rem', padding: '12px 0', caretColor: 'var(--text)' },
  '.cm-gutters': {
    minWidth: '2.25rem',
    justifyContent: 'end',
    border: 'none',
    background: 'none',
    color: 'var(--text-muted)',
  },
  '.cm-placeholder': { color: 'var(--text-muted)' },
  '.cm-tooltip': {
    overflow: 'hidden',
    border: '1px solid var(--border)',
    borderRadius: 'var(--radius)',
    background: 'var(--surface)',
    boxShadow: 'var(--shadow-raised)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '4px 10px', fontFamily: 'var(--font-mono)' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': {
    background: 'var(--accent-soft)',
    color: 'var(--accent)',
  },
});

function quoted(name: string): string {
  return /^[a-z_]\w*$/i.test(name) ? name : `"${name.replaceAll('"', '""')}"`;
}

function completion(name: string, detail: string): Completion {
  return { label: name, apply: quoted(name), detail };
}

function namespaceOf(catalog: Catalog): SQLNamespace {
  return Object.fromEntries(
    catalog.tables.map(({ name, kind, columns }) => [
      // A dot would otherwise be read as a schema's name.
      name.replaceAll('.', '\\.'),
      {
        self: completion(name, kind),
        children: columns.map((column) => completion(column.name, column.type)),
      },
    ]),
  );
}

export function createEditor({ parent, text, catalog, dialect, onchange, onrun }: EditorOptions): EditorView {
  // DuckDB's SQL is nearest to PostgreSQL's.
  const language = sql({
    dialect: dialect === 'sqlite' ? SQLite : PostgreSQL,
    schema: namespaceOf(catalog),
    upperCaseKeywords: true,
  });

  // The SQL package completes a column only after its table's name; people type it bare.
  const bareColumns = language.language.data.of({
    autocomplete: (context: CompletionContext) => {
      const word = context.matchBefore(/[\w.'"]+/);
      if (!word || /^\d|[.'"]/.test(word.text)) return null;
      const typed = context.state.doc.toString().toLowerCase();
      const named = catalog.tables.filter(({ name }) => typed.includes(name.toLowerCase()));
      const options = (named.length > 0 ? named : catalog.tables).flatMap(({ name, columns }) =>
        columns.map((column) => completion(column.name, name)),
      );
      return { from: word.from, options, validFor: /^\w*$/ };
    },
  });

  const run = (): boolean => {
    onrun();
    return true;
  };

  return new EditorView({
    parent,
    doc: text,
    extensions: [
      keymap.of([
        { key: 'Mod-Enter', run },
        { key: 'Tab', run: acceptCompletion },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      language,
      bareColumns,
      autocompletion({ icons: false }),
      closeBrackets(),
      bracketMatching(),
      history(),
      lineNumbers(),
      syntaxHighlighting(classHighlighter),
      placeholder(`SELECT * FROM ${quoted(catalog.tables[0]?.name ?? 'data')} LIMIT 100`),
      theme,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'SQL editor', tabindex: '0' }),
      EditorView.updateListener.of((update) => update.docChanged && onchange(update.state.doc.toString())),
    ],
  });
}
