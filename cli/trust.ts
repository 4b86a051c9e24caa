import { Command } from 'commander';

export const trustCommand = new Command('trust')
  .description('let crawls run a classifier, scorer or stage that you have not named on this machine')
  .argument('<module...>', 'its file')
  .action(async (modules: string[]) => {
    const { trust } = await import('../jobs/trust.js');
    for (const path of trust({ modules })) console.error(`Crawls may now run ${path}.`);
  });
