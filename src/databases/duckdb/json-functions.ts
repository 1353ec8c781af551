/** DuckDB's common JSON functions, in JavaScript: its own are an extension that it would have to download. */
import { isLosslessNumber, parse, stringify } from 'lossless-json';
import type { Argument, ScriptFunctions } from './script-functions.ts';

const pathStep = /\.(?:"([^"]*)"|([^.[*]+))|\[#?(-?\d+)\]/gy;

/** A path is a place in a list, a key, a JSON pointer such as `/a/0`, or a JSONPath such as `$.a[0]`. */
function stepsOf(path: string | number): (string | number)[] {
  if (typeof path === 'number' || !/^[$/]/.test(path)) return [path];
  if (path.startsWith('/')) {
    const keys = path.slice(1).split('/');
    return keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  }
  const steps = [...path.slice(1).matchAll(pathStep)];
  if (steps.map(([step]) => step).join('') !== path.slice(1))
    throw new Error(`The JSON path ${path} cannot be used here. Name one part, as in $.a[0].`);
  return steps.map(([, quoted, key, index]) => quoted ?? key ?? Number(index));
}

function parsed(json: string | number): unknown {
  try {
    return parse(String(json), null, { onDuplicateKey: ({ oldValue }) => oldValue });
  } catch (cause) {
    throw new Error(`This is not JSON: ${String(json).slice(0, 60)}`, { cause });
  }
}

/** Undefined where there is no such part. */
function partOf(json: Argument, path: Argument = '$'): unknown {
  if (json === null || path === null) return undefined;
  const isPointer = String(path).startsWith('/');
  return stepsOf(path).reduce((value: unknown, step) => {
    if (Array.isArray(value)) {
      if (typeof step === 'number') return value.at(step);
      return isPointer && /^\d+$/.test(step) ? value[Number(step)] : undefined;
    }
    if (typeof step === 'number' || typeof value !== 'object' || !value || isLosslessNumber(value))
      return undefined;
    return Object.hasOwn(value, step) ? (value as Record<string, unknown>)[step] : undefined;
  }, parsed(json));
}

function asJson(json: Argument, path: Argument): string | undefined {
  return stringify(partOf(json, path));
}

function asText(json: Argument, path: Argument): string | undefined {
  const part = partOf(json, path) ?? undefined;
  return typeof part === 'string' ? part : stringify(part);
}

function arrayLength(json: Argument, path?: Argument): number | undefined {
  const part = partOf(json, path);
  if (part === undefined) return undefined;
  return Array.isArray(part) ? part.length : 0;
}

function validity(json: Argument): number | undefined {
  try {
    return json === null ? undefined : (parsed(json), 1);
  } catch {
    return 0;
  }
}

export const jsonFunctions: ScriptFunctions = {
  text: {
    json_extract: asJson,
    json_extract_path: asJson,
    '->>': asText,
    json_extract_string: asText,
    json_extract_path_text: asText,
  },
  integer: { json_array_length: arrayLength, json_validity: validity },
};

export const jsonDefinitions = `CREATE TYPE json AS VARCHAR;
  CREATE MACRO json_valid(text) AS json_validity(text) = 1;`;
