import './engine-transfer.ts';
import { expose } from 'comlink';
import { createDispatch } from '../session/dispatch.ts';
import { Session } from '../session/session.ts';

const session = new Session(async () => (await import('../models/network-browser.ts')).loadNetwork());

expose(createDispatch(session));
