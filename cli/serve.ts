import { once } from 'node:events';
import { Command } from 'commander';
import type { Console, ServeOptions } from '../console/server.js';
import { interruption } from './interrupt.js';
import { dirOption, withFlags } from './options.js';

export async function openConsole(options: ServeOptions): Promise<Console> {
  const served = await (await import('../console/server.js')).serve(options);
  console.error(`The console is at ${served.url}`);
  return served;
}

export async function untilInterrupted(served: Console, signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
  await served.close();
}

export const serveCommand = withFlags(new Command('serve').addOption(dirOption()), 'port', 'host', 'allowHost')
  .description('serve the console, in which to crawl, search, label and retrain')
  .action(async (options: ServeOptions) => untilInterrupted(await openConsole(options), interruption(console.error)));
