import { once } from 'node:events';
import { Command } from 'commander';
import type { Console, ServeOptions } from '../console/server.js';
import { interruption } from './interrupt.js';
import { dirOption, integerIn, repeated } from './options.js';

export const withConsoleOptions = (command: Command): Command =>
  command
    .option('--port <n>', "the console's port (default: 7700)", integerIn(0, 65535))
    .option(
      '--host <address>',
      'the address that it listens on; any but loopback needs DOWSER_TOKEN (default: 127.0.0.1)',
    )
    .option(
      '--allow-host <name>',
      "a further name by which it is reached, such as a proxy's; may be repeated",
      repeated,
    );

export async function openConsole(options: ServeOptions): Promise<Console> {
  const served = await (await import('../console/server.js')).serve(options);
  console.error(`The console is at ${served.url}`);
  return served;
}

export async function untilInterrupted(served: Console, signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
  await served.close();
}

export const serveCommand = withConsoleOptions(new Command('serve').addOption(dirOption()))
  .description('serve the console, in which to crawl, search, label and retrain')
  .action(async (options: ServeOptions) => untilInterrupted(await openConsole(options), interruption(console.error)));
