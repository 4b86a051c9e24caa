/** Figures, as the docs give them. */

/** Three significant digits, or all of a whole part that has more. */
export const figure = (value: number): string =>
  value.toLocaleString('en', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });

export function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.map((cell) => (typeof cell === 'number' ? figure(cell) : cell)).join(' | ')} |`);
}

/** Starts a table. All columns but the first are aligned to the right. */
export function printHeader(...names: string[]): void {
  console.log();
  printRow(...names);
  printRow(...names.map((_, column) => (column === 0 ? '---' : '--:')));
}
