/** Which hosts are worth requests that no link asked for. */
import type { Ledger } from '../ledger.js';

/** A host has proved relevant with this many relevant pages, if they are this share of its pages. */
const PROOF = { pages: 3, share: 0.1 };

/** The share of a host's pages that are relevant. One with few pages yet is taken to be middling. */
export function shareOn(ledger: Ledger, host: string): number {
  const { relevant, scored } = ledger.tallyOf(host);
  return (relevant + 0.5) / (scored + 2);
}

export function isTrusted(ledger: Ledger, host: string): boolean {
  const { seed, relevant, scored } = ledger.tallyOf(host);
  return seed || (relevant >= PROOF.pages && relevant >= PROOF.share * scored);
}
