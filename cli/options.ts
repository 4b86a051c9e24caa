/** Options, and kinds of value, that several commands share. */
import { InvalidArgumentError, Option, type Command } from 'commander';

/** Parses a number within bounds. */
export function numberIn(least: number, most = Infinity): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (value >= least && value <= most && Number.isFinite(value)) return value;
    throw new InvalidArgumentError(
      `Give a number ${most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`}.`,
    );
  };
}

export function integerIn(least: number, most = Infinity): (text: string) => number {
  return (text) => {
    const value = numberIn(least, most)(text);
    if (Number.isInteger(value)) return value;
    throw new InvalidArgumentError('Give a whole number.');
  };
}

/** Collects the values of an option that may be repeated. */
export const repeated = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

export const dirOption = (): Option => new Option('--dir <dir>', "the crawl's folder").makeOptionMandatory();

export const deviceOption = (): Option =>
  new Option('--device <device>', 'where the network runs').choices(['auto', 'cpu', 'gpu']).default('auto');

const MODEL_HELP = 'a model from "dowser train", or your own classifier (.mjs)';

export const withTopicOptions = (command: Command, { models }: { models?: 'several' } = {}): Command =>
  command
    .option('--about <text>', 'describe the subject in words; repeat it for a second language', repeated)
    .addOption(
      models
        ? new Option('--model <file>', `${MODEL_HELP}; repeat it to compare several`).argParser(repeated)
        : new Option('--model <file>', MODEL_HELP),
    )
    .option('--no-refine', 'keep a model made by --about as it is, and learn nothing from the pages')
    .option('--topic <label>', 'a label that counts as relevant; may be repeated (default: all but "other")', repeated)
    .option('--min-relevance <p>', 'the least relevance of a relevant page (default: 0.5)', numberIn(0, 1));

export const indexOption = (): Option =>
  new Option('--index <url>', 'keep the index on this Elasticsearch server, and not in the folder');

export const threadsOption = (): Option =>
  new Option('--threads <n>', 'the most threads that read pages (default: one a core)').argParser(integerIn(1));

export const INPUT_HELP = "a file, a folder, a WARC file, a crawl's folder, or a table with a path, text or url column";

export const SOURCE_HELP = "a crawl's folder, or WARC or WACZ files; - is standard input";
