import type { Command } from 'commander';
import { repeated } from './options.js';

export const CORRECT_HELP = 'a corrected wrapper, which comes before the learned one; may be repeated';

export const withRecordOptions = (command: Command): Command =>
  command
    .option('--words <words>', "the domain's words, or a file of them: values that have none are pruned", repeated)
    .option('--filter <examples>', 'train a filter on a table of wanted and unwanted records')
    .option('--filter-selector <name>', "how the filter's words are selected (default: chi-square)")
    .option('--all-regions', "take every repeated region, not only the page's list")
    .option('--correct <file>', CORRECT_HELP, repeated);

export const withExtractOptions = (command: Command): Command =>
  withRecordOptions(command.option('--extract', 'extract the records of relevant pages'));
