/** A trusted query as a `.sql` file, with its name and parameters in comments at the top. */
import type { Parameter, TrustedQuery } from '../engine/knowledge/knowledge.ts';
import { dialectNames, type DialectName } from '../engine/sql/plan/functions/entry.ts';
import { ProjectError } from './yaml-file.ts';

const header = /^\s*--\s*@(name|params|description|question|dialect):\s*(.*?)\s*$/;

const typeNames: readonly (readonly [RegExp, Parameter['type']])[] = [
  [/^period$/i, 'period'],
  [/^(date|timestamp)/i, 'date'],
  [/^((big|small|tiny)?int|integer|num|float|double|decimal|real)/i, 'number'],
  [/^(text|str|(var)?char|uuid)/i, 'text'],
];

function readParameters(text: string, fail: (problem: string) => never): Parameter[] {
  const parameter = /([\p{L}\p{N}_]+)\s*\(\s*(\w+)\s*\)/gu;
  if (!/^([\s,]*|none)$/i.test(text.replace(parameter, ''))) fail('Write each parameter as name (type).');
  return [...text.matchAll(parameter)].map(([, name = '', written = '']) => {
    const type = typeNames.find(([pattern]) => pattern.test(written))?.[1];
    return {
      name,
      type: type ?? fail(`"${written}" is not a parameter's type. Use text, number, date or period.`),
    };
  });
}

export function readTrusted(path: string, text: string, usualDialect: DialectName): TrustedQuery {
  const lines = text.split('\n');
  const headers = lines.flatMap((line, at) => {
    const [, field, value = ''] = header.exec(line) ?? [];
    const fail = (problem: string): never => {
      throw new ProjectError(path, at + 1, problem);
    };
    return field && value ? { field, value, fail } : [];
  });
  const all = (wanted: string): typeof headers => headers.filter(({ field }) => field === wanted);
  const [[name], [dialect]] = [all('name'), all('dialect')];
  const sql = lines
    .filter((line) => !header.test(line))
    .join('\n')
    .trim();
  if (!name) throw new ProjectError(path, 1, 'The line "-- @name: …" is missing.');
  if (!sql) throw new ProjectError(path, lines.length, 'The query is missing.');
  return {
    name: name.value,
    description:
      all('description')
        .map(({ value }) => value)
        .join('\n') || undefined,
    questions: all('question').map(({ value }) => value),
    parameters: all('params').flatMap(({ value, fail }) => readParameters(value, fail)),
    sql,
    dialect: dialect
      ? (dialectNames.find((each) => each === dialect.value) ??
        dialect.fail(`The dialect is one of ${dialectNames.join(', ')}.`))
      : usualDialect,
  };
}

export function writeTrusted(query: TrustedQuery, usualDialect: DialectName): string {
  const { name, description = '', questions = [], parameters, sql, dialect } = query;
  const headers = [
    ['name', name],
    ['params', parameters.map((parameter) => `${parameter.name} (${parameter.type})`).join(', ')],
    ...description.split('\n').map((line) => ['description', line]),
    ...questions.map((question) => ['question', question]),
    ['dialect', dialect === usualDialect ? '' : dialect],
  ];
  const lines = headers.flatMap(([field, value]) =>
    value ? `-- @${field}: ${value.replaceAll('\n', ' ')}` : [],
  );
  return [...lines, sql, ''].join('\n');
}
