import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Shows a command and runs it. The demo ends if it fails. */
export async function dowser(...words) {
  console.log(`\n$ dowser ${words.map((word) => (word.includes(' ') ? `"${word}"` : word)).join(' ')}`);
  const [status] = await once(spawn(process.execPath, ['dist/cli/main.js', ...words], { stdio: 'inherit' }), 'exit');
  if (status !== 0) process.exit(1);
}
