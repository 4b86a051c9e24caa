import { Command, InvalidArgumentError } from 'commander';
import type { ExtractOptions } from '../jobs/extract.js';
import { namesOf } from '../jobs/settings/index.js';
import { EXTRACTION } from '../jobs/settings/table.js';
import { flag, INPUT_HELP, withFlags } from './options.js';
import { printResults } from './results.js';

type Fields = ExtractOptions['fields'];

function field(text: string, earlier: Fields): Fields {
  const [, name, selector] = /^\s*([^=[\]]+?)\s*=(.+)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Give a name and a selector, such as "price=td.price".');
  return { ...earlier, [name]: selector };
}

export const extractCommand = withFlags(
  new Command('extract'),
  ...namesOf(EXTRACTION).filter((name) => name !== 'extract'),
)
  .description("print pages' records as JSON Lines: the rows of a list, or the item of a detail page")
  .argument('<input...>', INPUT_HELP)
  .option('--wrappers <dir>', 'a folder to keep the learned wrappers in, and to reuse them from')
  .option('--within <selector>', 'look only in the elements that this CSS selector matches')
  .option('--ignore <selector>', 'leave out the elements that it matches')
  .option('--records <selector>', 'each element that it matches is a record')
  .option('--field <name=selector>', 'take a field by a selector, which may end in @attribute; may be repeated', field)
  .addOption(flag('threads', { default: 1, help: 'the most threads; with one, the same inputs always give the same' }))
  .action(async (inputs: string[], options: Omit<ExtractOptions, 'inputs'> & { field?: Fields }) => {
    const { extract } = await import('../jobs/extract.js');
    await printResults(extract({ ...options, fields: options.field, inputs }));
  });
