import { expose } from 'comlink';
import { browserPlatform } from '../databases/browser-platform.ts';
import { rehearse, type RehearsalRequest } from '../databases/change/rehearse.ts';

expose((request: RehearsalRequest) => rehearse(request, browserPlatform));
