import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Imports run one way: from a layer to those below it. */
const LAYERS = [
  ['cli'],
  ['console'],
  ['jobs'],
  ['topology'],
  ['stages', 'runtime'],
  ['frontier', 'page', 'web', 'learn', 'store'],
  ['schemas', 'kernels'],
];

const forbid = (files, regex, message) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
});
const reaching = (names) => `^(\\./(?=\\w+/)|(\\.\\./)+)(${names.join('|')})(/|\\.js$)`;
const above = (depth) => LAYERS.slice(0, depth).flat();

export default defineConfig(
  { ignores: ['dist'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: ['test/**', 'bench/**', 'kernels/assembly/**'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  // AssemblyScript has 64-bit integers.
  { files: ['kernels/assembly/**'], rules: { 'no-loss-of-precision': 'off' } },
  LAYERS.flatMap((layer, depth) =>
    depth === 0
      ? []
      : forbid(
          layer.flatMap((name) => [`${name}/**`, `${name}.ts`]),
          reaching(above(depth)),
          'Imports run from upper layers to lower ones: see docs/architecture.md.',
        ),
  ),
  forbid(
    ['stages/**'],
    `^\\./|${reaching([...above(4), 'runtime'])}`,
    'A stage knows neither other stages nor how it is run.',
  ),
);
