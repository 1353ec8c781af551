/**
 * Asks each question through the whole pipeline, with the model's replies cached.
 * usage: tsx bench/model/run.ts --questions F.json --databases DIR --model-url URL --out F.jsonl
 *          [--every N] [--lanes N] [--planners model|builtin] [--effort E] [--settings JSON] [--now ISO] [--fixes]
 *          [--lenient]
 */
import { flags, predict, questions, summarise } from './harness.ts';
import { writePredictions } from './questions.ts';

const predictions = await predict();
writePredictions(flags.out, questions, predictions);
console.log(JSON.stringify(summarise(predictions)));
