import { serveSite, sitePort } from './site.ts';

await serveSite(sitePort);
