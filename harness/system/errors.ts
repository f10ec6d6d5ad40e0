/** An error that the user can fix. The command prints its message, with no stack trace, and exits with status 2. */
export class UserError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
