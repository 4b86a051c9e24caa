#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { codeOf, DowserError, messageOf, UsageError } from '../schemas/errors.js';
import { adoptCommand } from './adopt.js';
import { benchCommand } from './bench.js';
import { classifyCommand } from './classify.js';
import { cleanCommand } from './clean.js';
import { compareCommand } from './compare.js';
import { completeCommand } from './complete.js';
import { crawlCommand } from './crawl.js';
import { deadLettersCommand } from './dead-letters.js';
import { entitiesCommand } from './entities.js';
import { evaluateCommand } from './evaluate.js';
import { exportCommand } from './export.js';
import { extractCommand } from './extract.js';
import { forgetCommand } from './forget.js';
import { imagesCommand } from './images.js';
import { labelCommand, labelsCommand } from './label.js';
import { explainingMisuse } from './misuse.js';
import { replayCommand } from './replay.js';
import { schemaCommand } from './schema.js';
import { searchCommand } from './search.js';
import { seedsCommand } from './seeds.js';
import { selectorsCommand } from './selectors.js';
import { serveCommand } from './serve.js';
import { simulateCommand } from './simulate.js';
import { stageCommand } from './stage.js';
import { statusCommand } from './status.js';
import { trainCommand } from './train.js';
import { trustCommand } from './trust.js';
import { whyCommand } from './why.js';
import { wrappersCommand } from './wrappers.js';

const { version } = createRequire(import.meta.url)('dowser/package.json') as { version: string };
const program = new Command('dowser')
  .version(version)
  .description('Builds a search collection on one subject, in English or Chinese.');

const GROUPS = {
  'Crawling:': [
    crawlCommand,
    serveCommand,
    statusCommand,
    whyCommand,
    seedsCommand,
    simulateCommand,
    schemaCommand,
    trustCommand,
  ],
  'Results:': [searchCommand, exportCommand, imagesCommand, forgetCommand],
  'Models:': [trainCommand, evaluateCommand, selectorsCommand, classifyCommand, labelCommand, labelsCommand],
  'Extraction:': [cleanCommand, extractCommand, wrappersCommand, entitiesCommand, completeCommand],
  'Replay:': [replayCommand, compareCommand, adoptCommand],
  'Cluster and speed:': [stageCommand, deadLettersCommand, benchCommand],
};

for (const [heading, commands] of Object.entries(GROUPS)) {
  for (const command of commands) program.addCommand(explainingMisuse(command).helpGroup(heading).exitOverride());
}

/** Prints a failure, and gives its exit status: 1 failed, 2 misused. */
function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  // The system's errors name their file and cause. Any other is a fault in Dowser, and its stack helps to find it.
  const expected = error instanceof DowserError || codeOf(error) !== undefined;
  console.error(expected ? `dowser: ${messageOf(error)}` : error);
  return error instanceof UsageError ? 2 : 1;
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? 0 : report(error)));

try {
  await program.exitOverride().parseAsync();
} catch (error) {
  process.exitCode = report(error);
}
// A user's classifier may have left a timer or a connection open.
process.stdout.write('', () => setTimeout(() => process.exit(), 500).unref());
