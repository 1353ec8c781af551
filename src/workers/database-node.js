// Node 20 starts a worker from JavaScript only, and gives it none of its parent's loaders.
import { register } from 'tsx/esm/api';

register();
await import('./database-node-main.ts');
