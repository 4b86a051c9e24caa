/** A route is declared once. Its checks, its OpenAPI description and the browser's types all follow from that. */
import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { UsageError } from '../schemas/errors.js';
import type { Desk } from './desk.js';

export interface Route<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodType = z.ZodType> {
  readonly summary: string;
  /** The path's parameters, with the query's for GET and DELETE, or the JSON body's otherwise. */
  readonly input: Input;
  readonly output: Output;
  /** The media type, where the answer is a file. */
  readonly gives?: string;
  answer(input: z.output<Input>, desk: Desk, context: Context): z.output<Output> | Promise<z.output<Output>>;
}

/** Routes by their method and path, as in `GET /api/pages/:id`. */
export type Routes = Readonly<Record<string, Route>>;

export const route = <Input extends z.ZodObject, Output extends z.ZodType>(
  declared: Route<Input, Output>,
): Route<Input, Output> => declared;

export const hasBody = (method: string): boolean => method === 'POST' || method === 'PUT';

export const NOTHING = z.object({});
export const FILE = z.instanceof(Response);
export const list = <Item extends z.ZodType>(item: Item): z.ZodReadonly<z.ZodArray<Item>> => z.array(item).readonly();
export const whole = (least: number, most: number): z.ZodCoercedNumber<number> =>
  z.coerce.number<number>().int().min(least).max(most);

export function found<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new HTTPException(404, { message: `There is no such ${what}.` });
  return value;
}

const MAX_BODY_BYTES = 2 ** 20;

async function bodyOf({ req }: Context): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of req.raw.body ?? []) {
    if ((bytes += chunk.length) > MAX_BODY_BYTES) throw new HTTPException(413, { message: 'The body is over 1 MB.' });
    chunks.push(chunk);
  }
  const text = new TextDecoder().decode(Buffer.concat(chunks));
  try {
    return text === '' ? {} : JSON.parse(text);
  } catch {
    throw new UsageError('The body is not JSON.');
  }
}

export async function inputOf<Input extends z.ZodObject>(input: Input, context: Context): Promise<z.output<Input>> {
  const { req } = context;
  const query = Object.entries(req.queries()).map(([name, values]): [string, unknown] => [
    name,
    values.length > 1 ? values : values[0],
  ]);
  const given = hasBody(req.method) ? await bodyOf(context) : Object.fromEntries(query);
  const parsed = input.strict().safeParse({ ...(given as object), ...req.param() });
  if (parsed.success) return parsed.data as z.output<Input>;
  throw new UsageError(
    parsed.error.issues.map(({ path, message }) => [...path.slice(0, 1), message].join(': ')).join('. '),
  );
}
