/** The project's Markdown files, as Prettier parses them. */
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parsers } from 'prettier/plugins/markdown';

export const root = resolve(import.meta.dirname, '../..');

const markdownIn = (folder: string, recursive = true): string[] =>
  readdirSync(join(root, folder), { recursive, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));

export const pages = [
  ...markdownIn('.', false),
  ...['docs', 'bench', 'training'].flatMap((folder) => markdownIn(folder)),
];

const withDescendants = (node) => [node, ...(node.children ?? []).flatMap(withDescendants)];

export function nodesOf(page: string, ...types: string[]) {
  const tree = parsers.markdown.parse(readFileSync(join(root, page), 'utf8'), {});
  return withDescendants(tree).filter(({ type }) => types.includes(type));
}

export const textOf = (node): string => node.value ?? node.children.map(textOf).join('');

export const samplesOf = (page: string, language: string): string[] =>
  nodesOf(page, 'code')
    .filter(({ lang }) => lang === language)
    .map(textOf);

/** The cells under the header of the page's table whose first heading is given. */
export function tableOf(page: string, heading: string): string[][] {
  const tables = nodesOf(page, 'table').map(({ children }) =>
    children.map((row) => row.children.map(textOf)),
  );
  return tables.find(([header]) => header[0] === heading).slice(1);
}
