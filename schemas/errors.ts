/** A failure that the user can mend. Its message names the file or URL, the cause, and what to do next. */
export class DowserError extends Error {
  override readonly name: string = 'DowserError';
}

/** A command or a function was called with arguments that cannot be right. */
export class UsageError extends DowserError {
  override readonly name = 'UsageError';
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The code that Node, undici and SQLite put on their errors, such as `ENOSPC`. */
export const codeOf = (error: unknown): string | undefined => (error as { code?: string } | undefined)?.code;
