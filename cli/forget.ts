import { Command } from 'commander';
import { dirOption } from './options.js';
import { count } from './output.js';

export const forgetCommand = new Command('forget')
  .description('remove a page or a host for good, from the capture too, and never fetch it again')
  .argument('<target>', "an address, or a host's name")
  .addOption(dirOption())
  .action(async (target: string, { dir }: { dir: string }) => {
    const result = await (await import('../jobs/forget.js')).forget({ dir, target });
    const name = 'url' in result ? result.url : `the host ${result.host}`;
    console.error(`Forgot ${name}: ${count(result.removed)} in the index. It will not be fetched again.`);
  });
