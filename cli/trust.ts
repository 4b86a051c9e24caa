import { Command } from 'commander';
import { isServer } from '../store/server-trust.js';

export const trustCommand = new Command('trust')
  .description('let crawls run a module, or log in to a server, that you have not named on this machine')
  .argument('<name...>', "a classifier's, scorer's or stage's file, or a server's address")
  .action(async (names: string[]) => {
    const { trust } = await import('../jobs/trust.js');
    const [servers, modules] = [names.filter(isServer), names.filter((name) => !isServer(name))];
    for (const name of trust({ modules, servers })) console.error(`${name} is now trusted.`);
  });
