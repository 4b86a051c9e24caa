import { parentPort } from 'node:worker_threads';
import { packInPlace, type Load } from './segment.js';

parentPort!.on('message', (load: Load) => parentPort!.postMessage(packInPlace(load), [load.space]));
parentPort!.postMessage('started');
