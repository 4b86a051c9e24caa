// Splits text into folded words, and works on those. page/word-kernel.ts and page/words.ts lay out the memory.
export { addAddressName, addAddressShape } from './text/address-shape';
export { clearBag, countCharacters, counts, countWords, bagSize, spans, terms } from './text/bag';
export { fingerprint, pairIdeographs } from './text/fingerprint';
export { addMarkers, vote, votesFor } from './text/language';
export { mentionOf } from './text/mention';
export { addStopWords, scan } from './text/scan';
export { encodeTerms } from './text/search-terms';
export { IGNORED, SEPARATOR } from './text/spell';
export { addBytes, addHan, addVerbatim, addWords, spelling } from './text/spelling';
export { rank, tally } from './text/tally';
export { writeUtf8 } from './text/utf8';

export const heapBase = __heap_base;
