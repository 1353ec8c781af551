import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { nodesOf, pages, root, textOf } from './pages.ts';

const exists = (path: string): boolean => existsSync(join(root, path));

/** As GitHub makes them. */
const anchorsOf = (page: string): string[] =>
  nodesOf(page, 'heading').map((heading) =>
    textOf(heading)
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function linksOf(page: string) {
  return nodesOf(page, 'link', 'image', 'definition')
    .filter(({ url }) => !/^https?:/.test(url))
    .map(({ url }) => {
      const [path, anchor] = url.split('#');
      return { target: path ? join(dirname(page), path) : page, anchor };
    });
}

const isDead = ({ target, anchor }): boolean =>
  !exists(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));

test.each(pages)('%s has no dead link or anchor, and names no missing file', (page) => {
  expect(linksOf(page).filter(isDead)).toEqual([]);
  const paths = nodesOf(page, 'inlineCode', 'code').flatMap(
    ({ value }) => value.match(/(?<![\w/])(src|tests|bench|training|scripts|public)\/[\w./-]+/g) ?? [],
  );
  expect(paths.filter((path) => !exists(path))).toEqual([]);
});

test('the README links every page of the manual', () => {
  const linked = linksOf('README.md').map(({ target }) => target);
  expect(pages.filter((page) => page.startsWith('docs') && !linked.includes(page))).toEqual([]);
});

test('the code names no missing page', () => {
  const named = ['src', 'tests', 'bench', 'training', 'scripts']
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((name) =>
        join(folder, name),
      ),
    )
    .filter((file) => /\.(ts|js|svelte|py|sh)$/.test(file))
    .flatMap((file) =>
      [
        ...readFileSync(join(root, file), 'utf8').matchAll(/(?<![\w/])(docs\/[\w/-]+\.md)(?:#([\w-]+))?/g),
      ].map(([, target, anchor]) => ({ file, target, anchor })),
    );
  expect(named).not.toEqual([]);
  expect(named.filter(isDead)).toEqual([]);
});
