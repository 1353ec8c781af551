/** The type of a column that only a schema source tells of. */
import { nameWords } from '../engine/text/name-words.ts';
import type { ValueType } from '../engine/sql/plan/schema.ts';
import type { SourceColumn } from './schema.ts';
import words from './type-words.json' with { type: 'json' };

function firstMatch(rules: readonly (readonly string[])[], text: string): ValueType | undefined {
  return rules.find(([pattern]) => new RegExp(pattern!).test(text))?.[1] as ValueType | undefined;
}

export function declaredType({ type = '' }: SourceColumn): ValueType | undefined {
  return firstMatch(words.declared, type.toLowerCase().replace(/, /g, ','));
}

/** dbt's YAML seldom gives types, and a plan needs them. A description often starts with one: "Date of …". */
export function guessedType({ name, description = '', values }: SourceColumn): ValueType {
  if (values) return values.every((value) => /^-?\d+$/.test(value)) ? 'integer' : 'text';
  const described = /^(the )?(date|timestamp)\b/i.exec(description)?.[2]?.toLowerCase() as
    ValueType | undefined;
  return firstMatch(words.named, nameWords(name).join(' ')) ?? described ?? 'text';
}
