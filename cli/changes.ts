import type { Agreement, Changes, Flip } from '../jobs/replay/changes.js';
import { count, counted, formatTable, printable } from './output.js';

const share = (value: number | null): string => value?.toFixed(2) ?? '-';

const agreementRow = (name: string, { precision, recall }: Agreement): string[] => [
  name,
  share(precision),
  share(recall),
];

function formatFlip({ url, title, before, after, words }: Flip): string {
  const why = words
    .slice(0, 6)
    .map(({ word }) => word)
    .join(', ');
  return [
    `${after.outcome === 'relevant' ? '+' : '-'} ${share(before.relevance)} → ${share(after.relevance)}  ${printable(title)}`,
    `  ${url}`,
    ...(why ? [`  ${printable(`${after.label}, for: ${why}`)}`] : []),
  ].join('\n');
}

export function formatChanges({ labels, verdicts, gained, lost, byLabel, flips, agreement }: Changes): string {
  const labelRows = Object.entries(byLabel).map(([label, { before, after }]) => [
    printable(label),
    count(before),
    count(after),
  ]);
  return [
    `${counted(labels, 'page')} changed label, and ${count(verdicts)} changed outcome: ${count(gained)} became relevant, and ${count(lost)} ceased to be.\n`,
    formatTable([['label', 'before', 'after'], ...labelRows]),
    ...(agreement
      ? [
          formatTable([
            [`on ${counted(agreement.after.labelled, 'labelled page')}`, 'precision', 'recall'],
            agreementRow('before', agreement.before),
            agreementRow('after', agreement.after),
          ]),
        ]
      : []),
    ...(flips.length > 0 ? [`The pages that moved most:\n${flips.map(formatFlip).join('\n')}\n`] : []),
  ].join('\n');
}
