/** The JSON Schema of a settings file. `assets/settings.schema.json` is a copy of it. */
import { SETTINGS } from './index.js';
import type { Setting } from './setting.js';

export const SETTINGS_VERSION = 1;

function schemaOf({ kind, help, many, off, default: usual }: Setting): object {
  const list = { type: 'array', items: kind.schema };
  return {
    description: `${help[0].toUpperCase()}${help.slice(1)}.${off ? ` With false: ${off}.` : ''}`,
    ...(many ? { anyOf: [kind.schema, list, ...(off ? [{ const: false }] : [])] } : kind.schema),
    ...(usual !== undefined && { default: usual }),
  };
}

/** Draft 7 is the latest that editors support in full. */
export const settingsSchema = (): object => ({
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'The settings of a Dowser crawl',
  type: 'object',
  properties: {
    $schema: { description: 'Where an editor finds this schema.', type: 'string' },
    version: { description: 'The version of this format.', const: SETTINGS_VERSION },
    ...Object.fromEntries(Object.entries(SETTINGS).map(([name, setting]) => [name, schemaOf(setting)])),
  },
  additionalProperties: false,
});
