/** Routes a call from the page to a method of a service. */
import { audited } from './audit.ts';
import { services } from './services.ts';
import type { Session } from './session.ts';

export type Dispatch = (
  service: keyof typeof services,
  method: string,
  ...args: unknown[]
) => Promise<unknown>;

export function createDispatch(session: Session): Dispatch {
  const loaded = new Map<string, object>();

  return async (name, method, ...args) => {
    const { createService } = await services[name]();
    const service = loaded.get(name) ?? createService(session);
    loaded.set(name, service);
    return audited(session, name, method, args, () =>
      Reflect.apply(Reflect.get(service, method), service, args),
    );
  };
}
