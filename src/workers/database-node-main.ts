import { parentPort } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { nodePlatform } from '../databases/node-platform.ts';
import { serve } from '../databases/serve.ts';

serve(nodePlatform, nodeEndpoint(parentPort!));
