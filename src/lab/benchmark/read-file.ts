/** Reads a file of questions in any of the layouts that the Lab knows. */
import type { Incoming } from './question.ts';
import { readJsonQuestions } from './read-json.ts';
import { readYamlQuestions, type TrustedSql } from './yaml.ts';

export const MOST_FILE_BYTES = 100 * 1024 * 1024;

export function holdsQuestions(name: string): boolean {
  return /\.(json|ya?ml)$/i.test(name);
}

export function readQuestionFile(name: string, text: string, trustedSql?: TrustedSql): Incoming[] {
  return /\.ya?ml$/i.test(name) ? readYamlQuestions(name, text, trustedSql) : readJsonQuestions(name, text);
}
