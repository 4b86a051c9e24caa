/** A process that runs one stage for the benchmark, until its parent lets go of it. */
import { stage } from '../cluster/lazily.js';
import type { WorkerOptions } from './backlog.js';
import { connectorTo } from './serving.js';

const { port, ...options } = JSON.parse(process.argv[2]) as WorkerOptions;
const orphaned = new AbortController();
process.on('disconnect', () => orphaned.abort());
await stage({ ...options, connect: connectorTo(port), signal: orphaned.signal });
process.exit();
