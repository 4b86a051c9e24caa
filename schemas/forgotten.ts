/** What is removed for good: a normalised URL, or all of a host's. A host is a name without a port. */
export type Forgotten = { readonly url: string } | { readonly host: string };
