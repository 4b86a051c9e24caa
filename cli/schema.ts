import { Command } from 'commander';
import { settingsSchema } from '../jobs/settings/schema.js';
import { print } from './output.js';

export const schemaCommand = new Command('schema')
  .description('print the JSON Schema of a settings file, for an editor')
  .action(() => print(`${JSON.stringify(settingsSchema(), null, 2)}\n`));
