import type { Command } from 'commander';

/** What a word processor or a Chinese keyboard makes of two hyphens. */
const DASHED = /^[–—−－]-?[–—−－]?(?=[a-z])/;

/** Commander reports a missing flag before an unknown one, and so would suggest nothing for a misspelt `--dir`. */
export function explainingMisuse(command: Command): Command {
  const required = command.options.filter(({ mandatory }) => mandatory);
  for (const option of required) option.makeOptionMandatory(false);
  return command.hook('preAction', () => {
    const flags = command.options.map(({ long }) => long);
    const dashed = command.args.find((word) => flags.includes(word.replace(DASHED, '--')) && DASHED.test(word));
    if (dashed)
      command.error(`error: '${dashed}' starts with a dash. Write ${dashed.replace(DASHED, '--')}, with two hyphens.`);
    const missing = required.find((option) => command.getOptionValue(option.attributeName()) === undefined);
    if (missing) command.error(`error: required option '${missing.flags}' not specified`);
  });
}
