import { Command } from 'commander';
import type { DeadLetterOptions } from '../jobs/cluster/dead-letters.js';
import { withClusterAddress } from './options.js';
import { counted, print, printable, printJsonLines } from './output.js';

export const deadLettersCommand = withClusterAddress(new Command('dead-letters'))
  .description('list the messages that the stages of a crawl on Kafka failed on, or send them again')
  .option('--stage <name>', 'only those of one stage')
  .option('--resend', 'send each to its stage again, and take it off the list')
  .option('--json', 'print JSON Lines')
  .action(async (options: DeadLetterOptions & { json?: boolean }) => {
    const { deadLetters } = await import('../jobs/cluster/lazily.js');
    let letters = 0;
    for await (const letter of deadLetters(options)) {
      const { failedAt, stage, url, topic, partition, offset, cause } = letter;
      const line = `${failedAt}  ${stage}  ${url || `${topic}, partition ${partition}, offset ${offset}`}  ${cause}`;
      await (options.json ? printJsonLines([letter]) : print(`${printable(line)}\n`));
      letters++;
    }
    const done = options.resend && letters > 0 ? ' sent again. Their stages take them when they next run' : '';
    console.error(`${counted(letters, 'dead letter')}${done}.`);
  });
