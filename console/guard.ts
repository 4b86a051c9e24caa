/** Who may use the console. Any web page that its user visits can send requests to loopback, so those are checked too. */
import { hash, timingSafeEqual } from 'node:crypto';
import type { Context, MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { HTTPException } from 'hono/http-exception';

export interface Admission {
  /** The names and addresses by which it may be reached. Any other may be an attacker's, pointed at this machine. */
  readonly hosts: ReadonlySet<string>;
  readonly token: string | undefined;
}

const COOKIE = 'dowser';

const refusal = (status: 401 | 403, message: string): HTTPException => new HTTPException(status, { message });
const digestOf = (text: string): Buffer => hash('sha256', text, 'buffer');
const bearerOf = (context: Context): string | undefined =>
  /^Bearer +(.*)/i.exec(context.req.header('authorization') ?? '')?.[1];
const hostOf = (url: string): string | undefined => (URL.canParse(url) ? new URL(url).host : undefined);

export const sameOrigin =
  ({ hosts }: Admission): MiddlewareHandler =>
  async ({ req }, next) => {
    const host = hostOf(`http://${req.header('host') ?? ''}`);
    if (!host || !hosts.has(host.replace(/:\d+$/, '')))
      throw refusal(403, 'The Host header is foreign. To reach the console by that name, give --allow-host.');
    const origin = req.header('origin');
    const isFromElsewhere = /^(cross|same)-site$/.test(req.header('sec-fetch-site') ?? '') && req.path !== '/';
    if (isFromElsewhere || (origin !== undefined && hostOf(origin) !== host))
      throw refusal(403, 'The request comes from another site.');
    await next();
  };

export const withToken =
  ({ token }: Admission): MiddlewareHandler =>
  async (context, next) => {
    const given = bearerOf(context) ?? getCookie(context, COOKIE);
    if (token !== undefined && !timingSafeEqual(digestOf(given ?? ''), digestOf(token)))
      throw refusal(401, 'This needs the token that the console was started with.');
    await next();
  };

/** Frames, images and downloads cannot send a header, so a browser gets the token that it has shown as a cookie. */
export function keepToken(context: Context): void {
  const token = bearerOf(context);
  if (token) setCookie(context, COOKIE, token, { httpOnly: true, sameSite: 'Strict', path: '/api' });
}
