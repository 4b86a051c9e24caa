import { Command } from 'commander';
import type { CompareOptions } from '../jobs/compare.js';
import { formatChanges } from './changes.js';
import { tuneEngineForStreaming } from './engine.js';
import { interruption } from './interrupt.js';
import { flag, SOURCE_HELP, withSeveralModels } from './options.js';
import { count, counted, print, printable, printJsonLines } from './output.js';
import { withProgress } from './progress.js';

export type CompareFlags = Omit<CompareOptions, 'sources' | 'models'> & { model?: string[]; json?: boolean };

export async function runComparison(sources: string[], options: CompareFlags): Promise<void> {
  const result = await withProgress(async (progress) => {
    const signal = interruption(progress.say);
    const { compare } = await import('../jobs/compare.js');
    tuneEngineForStreaming();
    const onProgress = (pages: number): void => progress.update(`${count(pages)} pages compared`);
    return compare({ ...options, sources, models: options.model, signal, warn: progress.say, onProgress });
  });
  const sections = result.models.map(
    (model) => `${printable(model.description)}: ${count(model.relevant)} relevant\n${formatChanges(model)}`,
  );
  const heading = `${counted(result.pages, 'page')}, set against ${printable(result.baseline)}.\n`;
  await (options.json ? printJsonLines([result]) : print([heading, ...sections].join('\n')));
  if (!result.finished) process.exitCode = 1;
}

export const compareCommand = withSeveralModels(new Command('compare'))
  .description('say what each of several models would change, in one pass and writing nothing')
  .argument('<source...>', SOURCE_HELP)
  .addOption(flag('threads'))
  .addOption(flag('device'))
  .option('--json', 'print the result as JSON')
  .action(runComparison);
