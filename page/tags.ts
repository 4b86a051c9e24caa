/** Kinds of HTML element. */
export const tags = (names: string): ReadonlySet<string> => new Set(names.split(/\s+/));

export const VOID_TAGS = tags('area base basefont br col embed frame hr img input link meta param source track wbr');

/** The elements that stand on lines of their own. */
export const BLOCK_TAGS = tags(`address article aside blockquote body caption center dd details dialog dir div dl dt
  fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li main menu nav ol p pre section summary
  table tbody td tfoot th thead tr ul`);
