/** A release for the sample database, with one trusted query. */
import manifest from '../../package.json' with { type: 'json' };
import { noKnowledge } from '../../src/engine/knowledge/knowledge.ts';

export const release = {
  format: 'asktab-release',
  version: 1,
  name: 'Music',
  createdAt: '2024-06-15T12:00:00Z',
  appVersion: manifest.version,
  schemaFingerprint: '0'.repeat(64),
  knowledgeFingerprint: '0'.repeat(64),
  model: null,
  fixes: true,
  scorecard: { test: null, dev: null, timesTestScored: 0, scoring: '' },
  knowledge: {
    ...noKnowledge,
    trusted: [
      {
        name: 'house favourite',
        parameters: [],
        sql: 'SELECT Name FROM Genre WHERE GenreId = 2',
        dialect: 'sqlite',
      },
    ],
  },
};
