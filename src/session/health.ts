/** What the health panel needs from the engine: fingerprints, drift, the audit log and the traces. */
import { fingerprint } from '../engine/catalog/fingerprint.ts';
import { knowledgeFingerprint } from '../engine/knowledge/fingerprint.ts';
import { openTelemetryOf } from '../project/telemetry.ts';
import { readLog, type AuditEntry } from '../store/audit-log.ts';
import { auditLogOf } from './audit.ts';
import { projectOf } from './project.ts';
import type { Session } from './session.ts';

export interface HealthReport {
  readonly fingerprints: { readonly schema: string; readonly knowledge: string };
  readonly log: { readonly entries: number; readonly traces: number; readonly failure: string | null };
}

export interface HealthService {
  report(): Promise<HealthReport>;
  acceptDrift(): Promise<void>;
  /** As JSON Lines, oldest first. */
  auditLog(): Promise<Blob>;
  traces(withContent: boolean): Promise<Blob>;
}

export function createService(session: Session): HealthService {
  const project = projectOf(session);
  const log = auditLogOf(session);

  async function entries(): Promise<AuditEntry[]> {
    const { workspace } = await project.settled();
    await log.flush();
    return workspace === null ? [] : readLog(workspace);
  }

  return {
    async report() {
      const all = await entries();
      return {
        fingerprints: {
          schema: await fingerprint(project.base.catalog),
          knowledge: await knowledgeFingerprint(project.view.knowledge),
        },
        log: { entries: all.length, traces: all.filter(({ trace }) => trace).length, failure: log.failure },
      };
    },
    acceptDrift: () => project.acceptDrift(),
    async auditLog() {
      const lines = (await entries()).map(
        ({ trace, ...entry }) => `${JSON.stringify({ version: 1, ...entry })}\n`,
      );
      return new Blob(lines, { type: 'application/jsonl' });
    },
    async traces(withContent) {
      const json = JSON.stringify(openTelemetryOf(await entries(), { withContent }));
      return new Blob([json], { type: 'application/json' });
    },
  };
}
