import { expose } from 'comlink';
import { WebLlmHost } from '../models/webllm-host.ts';

expose(new WebLlmHost());
