/** Plans changes against the open data, which it only reads, and logs those that the page made. */
import { prepareChange, type Prepared } from '../engine/writes/prepare.ts';
import { auditLogOf } from './audit.ts';
import { projectOf } from './project.ts';
import type { Session } from './session.ts';

interface Logged {
  readonly status: 'committed' | 'undone';
  readonly input: string;
  readonly sql: string;
  readonly rowCount: number;
}

interface ChangesService {
  prepare(request: string, signal?: AbortSignal): Promise<Prepared>;
  log(entry: Logged): Promise<void>;
}

export function createService(session: Session): ChangesService {
  return {
    async prepare(request, signal) {
      await projectOf(session).settled();
      return prepareChange(request, { ...session.context({ signal }), network: () => session.network() });
    },
    log(entry) {
      const log = auditLogOf(session);
      log.begin()({ kind: 'change', ...entry });
      return log.flush();
    },
  };
}
