/** Flags, from the settings and the kinds of value that they have. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import { SETTINGS, type SettingName } from '../jobs/settings/index.js';
import { choice, expectation, text, whole, type Kind } from '../jobs/settings/kinds.js';
import { flagName, type Setting } from '../jobs/settings/setting.js';

export const parserOf =
  <Value>(kind: Kind<Value>) =>
  (typed: string): Value => {
    const value = kind.read(typed);
    if (value === undefined) throw new InvalidArgumentError(`It must be ${expectation(kind, typed)}`);
    return value;
  };

export const integerIn = (least: number, most?: number): ((typed: string) => number) => parserOf(whole(least, most));

/** Its default is only shown: the job applies it, and so can tell what the user gave. */
function optionOf(name: string, { kind, help, many, env, default: usual }: Setting): Option {
  if (!kind.placeholder)
    return usual ? new Option(`--no-${flagName(name)}`, `do not ${help}`) : new Option(`--${flagName(name)}`, help);
  const notes = `${many ? '; may be repeated' : ''}${usual === undefined ? '' : ` (default: ${usual})`}`;
  const parse = parserOf(kind);
  const option = new Option(`--${flagName(name)} <${kind.placeholder}>`, help + notes).argParser(
    (typed, earlier: unknown) => (many ? [...[earlier || []].flat(), parse(typed)] : parse(typed)),
  );
  return env ? option.env(env) : option;
}

export const listOption = (name: string, placeholder: string, help: string): Option =>
  optionOf(name, { kind: text(placeholder), many: true, help });

export const choiceOption = (name: string, names: readonly string[], help: string, usual?: string): Option =>
  optionOf(name, { kind: choice('name', names), default: usual, help: `${help}: ${names.join(', ')}` });

/** The flag of a crawl's setting. It may differ a little for another command. */
export const flag = (name: SettingName, differences?: Partial<Setting>): Option =>
  optionOf(name, { ...SETTINGS[name], ...differences });

/** Each switch gets its opposite too, unlisted, with which a command can overrule a settings file. */
export function withFlags(command: Command, ...names: readonly SettingName[]): Command {
  for (const name of names) {
    const setting: Setting = SETTINGS[name];
    const [on, off] = [`--${flagName(name)}`, `--no-${flagName(name)}`];
    const isSwitch = !setting.kind.placeholder;
    // Commander gives a lone --no-x the default true.
    if (isSwitch && setting.default) command.addOption(new Option(on).hideHelp());
    command.addOption(flag(name));
    if (isSwitch && !setting.default) command.addOption(new Option(off).hideHelp());
    if (setting.off) command.option(off, setting.off);
  }
  return command;
}

export const dirOption = (): Option => flag('dir').makeOptionMandatory();

/** For a command that finds a crawl on Kafka either way. */
export const withClusterAddress = (command: Command): Command =>
  withFlags(command, 'kafka', 'name').addOption(
    flag('dir', { help: "the crawl's folder, in place of --kafka and --name" }),
  );

export const withSeveralModels = (command: Command): Command =>
  withFlags(command.addOption(flag('model', { many: true })), 'about', 'topic', 'minRelevance', 'refine');

export const INPUT_HELP = "a file, a folder, a WARC file, a crawl's folder, or a table with a path, text or url column";

export const SOURCE_HELP = "a crawl's folder, or WARC or WACZ files; - is standard input";
