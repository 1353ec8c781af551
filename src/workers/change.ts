import { expose } from 'comlink';
import { rehearse, type RehearsalRequest } from '../databases/change/rehearse.ts';
import { sqlitePlatform } from '../databases/sqlite/browser-platform.ts';

expose((request: RehearsalRequest) => rehearse(request, sqlitePlatform));
