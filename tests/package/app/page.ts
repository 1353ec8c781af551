import { askAll } from './questions.js';

document.querySelector('output')!.textContent = JSON.stringify(await askAll('.').catch(String));
