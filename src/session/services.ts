/** Every service that the page can call. Each loads on its first call, and exports `createService(session)`. */
export const services = {
  status: () => import('./status.ts'),
  files: () => import('./files.ts'),
  model: () => import('./model.ts'),
};

export type Services = {
  [Name in keyof typeof services]: ReturnType<Awaited<ReturnType<(typeof services)[Name]>>['createService']>;
};
