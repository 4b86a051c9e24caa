import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import type { Server } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';
import { fileURLToPath } from 'node:url';
import { createAdaptorServer } from '@hono/node-server';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { SETTINGS } from '../jobs/settings/index.js';
import { codeOf, DowserError, messageOf, UsageError } from '../schemas/errors.js';
import { Desk } from './desk.js';
import { sameOrigin, withToken, type Admission } from './guard.js';
import { describe } from './openapi.js';
import { inputOf, type Routes } from './route.js';
import { ROUTES } from './routes/index.js';

export interface ServeOptions {
  /** A crawl's folder, or one in which to start a crawl. */
  readonly dir: string;
  /** The address to listen on: 127.0.0.1 unless given. Any but loopback needs a token. */
  readonly host?: string;
  /** 7700 unless given. At 0 the system chooses. */
  readonly port?: number;
  /** Further names by which the console is reached, such as a proxy's. They need a token too. */
  readonly allowHost?: string | readonly string[];
  /** The secret that each request must show: DOWSER_TOKEN unless given. */
  readonly token?: string;
}

export interface Console {
  readonly url: string;
  /** Stops what the console started, cleanly, and then the console. */
  close(): Promise<void>;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/;
const SHORTEST_TOKEN = 16;
const ASSETS = {
  '/': ['index.html', 'text/html'],
  '/app.js': ['app.js', 'text/javascript'],
  '/app.css': ['app.css', 'text/css'],
  '/icon.svg': ['icon.svg', 'image/svg+xml'],
};
const HEADERS = {
  'Content-Security-Policy': "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'same-origin',
  'Cache-Control': 'no-store',
};

const inUrl = (host: string): string => (isIPv6(host) ? `[${host}]` : host.toLowerCase());

function admissionOf(
  host: string,
  { allowHost = [], token = process.env.DOWSER_TOKEN || undefined }: ServeOptions,
): Admission {
  const names = [host, allowHost].flat();
  if (!names.every((name) => LOOPBACK.test(name)) && token === undefined)
    throw new UsageError('Beyond loopback the console needs a token. Set DOWSER_TOKEN to a long random text.');
  if (token !== undefined && !new RegExp(`^[!-~]{${SHORTEST_TOKEN},}$`).test(token))
    throw new UsageError(`The token must be at least ${SHORTEST_TOKEN} ASCII characters, with no spaces.`);
  const own = /^(0\.0\.0\.0|::)$/.test(host)
    ? [hostname(), ...Object.values(networkInterfaces()).flatMap((all = []) => all.map(({ address }) => address))]
    : [];
  return { hosts: new Set(['localhost', '127.0.0.1', '::1', ...names, ...own].map(inUrl)), token };
}

function statusOf(error: Error): HTTPException['status'] {
  if (error instanceof HTTPException) return error.status;
  if (error instanceof UsageError) return 400;
  return error instanceof DowserError ? 409 : 500;
}

function appOf(desk: Desk, admission: Admission): Hono {
  const app = new Hono();
  app.use(async (context, next) => {
    await next();
    for (const [name, value] of Object.entries(HEADERS))
      if (!context.res.headers.has(name)) context.header(name, value);
  });
  app.use(sameOrigin(admission));
  for (const [path, [file, type]] of Object.entries(ASSETS)) {
    const content = (): Promise<string> => readFile(fileURLToPath(import.meta.resolve(`#console/${file}`)), 'utf8');
    app.get(path, async (context) => context.body(await content(), 200, { 'Content-Type': `${type}; charset=utf-8` }));
  }
  app.use('/api/*', withToken(admission));
  app.get('/api/openapi.json', (context) => context.json(describe(ROUTES)));
  for (const [name, route] of Object.entries<Routes[string]>(ROUTES)) {
    const [method, path] = name.split(' ');
    app.on(method, path, async (context) => {
      const answer = await route.answer(await inputOf(route.input, context), desk, context);
      return answer instanceof Response ? answer : context.json(answer as object);
    });
  }
  app.notFound((context) => context.json({ error: 'There is no such route. /api/openapi.json lists them.' }, 404));
  app.onError((error, context) => {
    const status = statusOf(error);
    if (status === 500) console.error(error);
    return context.json({ error: messageOf(error) }, status);
  });
  return app;
}

/** Serves the console and its HTTP API for one crawl, embedded or on a cluster, running or not. */
export async function serve(options: ServeOptions): Promise<Console> {
  const { dir, host = SETTINGS.host.default, port = SETTINGS.port.default } = options;
  const desk = new Desk(dir);
  const server = createAdaptorServer({
    fetch: appOf(desk, admissionOf(host, options)).fetch,
    overrideGlobalObjects: false,
  }) as Server;
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'it is in use. Choose another --port' : messageOf(error);
    throw new DowserError(`The console cannot listen on ${inUrl(host)}:${port}: ${cause}.`, { cause: error });
  });
  return {
    url: `http://${inUrl(host)}:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await desk.close();
    },
  };
}
