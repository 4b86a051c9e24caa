/** Sites with a trap each and some good pages beside it, and one site that is only good. */
import { once } from 'node:events';
import { randomBytes } from 'node:crypto';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';

type Responder = (response: ServerResponse) => void;
/** A page, or some other way to respond. */
type Answer = string | Responder;

const page = (title: string, text: string, links: readonly string[] = []): string =>
  `<!doctype html><title>${title}</title><h1>${title}</h1><p>${text}</p>${links.map((link) => `<a href="${link}">on</a>`).join(' ')}`;
const token = (): string => randomBytes(12).toString('hex');
const redirect =
  (location: string): Responder =>
  (response) =>
    response.writeHead(302, { location }).end();
const numberIn = (path: string): number => Number(/-?\d+$/.exec(path)?.[0] ?? 0);

function month(path: string): string {
  const [year, number] = (/(\d+)\/(\d+)$/.exec(path) ?? [0, 2024, 6]).slice(1).map(Number);
  const at = (step: number): Date => new Date(Date.UTC(year, number - 1 + step));
  const links = [-12, -1, 1, 12].map((step) => `/trap/${at(step).getUTCFullYear()}/${at(step).getUTCMonth() + 1}`);
  const days = Array.from({ length: new Date(at(1).getTime() - 1).getUTCDate() }, (_, day) => day + 1).join(' ');
  const name = at(0).toLocaleString('en', { month: 'long', year: 'numeric', timeZone: 'UTC' });
  return page(name, `${days} Nothing is planned for ${name}.`, links);
}

const pouring =
  (chunk: string | Buffer, pauseMs: number): Responder =>
  (response) => {
    const pour = (): boolean => response.write(chunk, (error) => error || setTimeout(pour, pauseMs));
    response.writeHead(200, { 'content-type': 'text/html' });
    pour();
  };

let bomb: Buffer | undefined;
/** A gigabyte of spaces, in about a megabyte. */
const explode: Responder = (response) =>
  response
    .writeHead(200, { 'content-type': 'text/html', 'content-encoding': 'gzip' })
    .end((bomb ??= Buffer.concat(Array(128).fill(gzipSync(Buffer.alloc(2 ** 23, ' '))))));

const several =
  (count: number, answer: Answer) =>
  (path: string): Answer =>
    path === '/trap/'
      ? page(
          'Files',
          'Some files.',
          Array.from({ length: count }, (_, at) => `${at}`),
        )
      : answer;

/** What each site answers under /trap/, and the outcome in which that must end. */
const TRAPS: Record<string, [outcome: string, answerAt: (path: string) => Answer]> = {
  calendar: ['trap', month],
  'growing path': ['trap', (path) => page('Folder', `You are in ${path}.`, ['old/', 'new/', 'more/'])],
  'growing query': ['trap', (path) => page('List', 'A list.', [`${path}${path.includes('?') ? '&' : '?'}sort=up`])],
  'session id': ['trap', () => page('Shop', 'Welcome to the shop.', [`a?visitor=${token()}`, `b?visitor=${token()}`])],
  'endless series': ['trap', (path) => page('Filler', `Filler ${token()}.`, [`?page=${numberIn(path) + 1}`])],
  'redirect loop': ['too-many-redirects', (path) => redirect(path.endsWith('a') ? 'b' : 'a')],
  'endless redirects': ['too-many-redirects', (path) => redirect(`${numberIn(path) + 1}`)],
  'soft 404': ['soft-404', () => page('Page not found', 'Sorry, that page does not exist.', [token(), token()])],
  'dripping body': ['too-slow', several(8, pouring('.', 50))],
  'endless body': ['too-large', several(8, pouring(Buffer.alloc(2 ** 20, 'endless '), 0))],
  'decompression bomb': ['too-large', several(8, explode)],
  'nested tags': ['off-topic', several(2, `${'<div>'.repeat(100_000)}deep${'</div>'.repeat(100_000)}`)],
  none: ['off-topic', () => page('Plain', 'Nothing is wrong here.')],
};

interface TrapSite extends Pick<AddressInfo, 'address' | 'port'> {
  readonly name: string;
  readonly outcome: string;
  readonly trapRequests: number;
  close(): void;
}

/** Serves each trap on a port of its own. A site's good pages are /good/0 and on, which are about penguins. */
export async function serveTraps(
  goodPages: number,
  names = Object.keys(TRAPS),
  addressOf: (site: number) => string = () => '127.0.0.1',
): Promise<TrapSite[]> {
  const serveOne = async (name: string, at: number): Promise<TrapSite> => {
    const site = { name, outcome: TRAPS[name][0], trapRequests: 0, address: addressOf(at) };
    const server = createServer(({ url: path = '' }, response) => {
      const number = numberIn(path);
      const onward = [2 * number + 1, 2 * number + 2].filter((next) => next < goodPages).map((next) => `/good/${next}`);
      let answer: Answer | undefined;
      if (path.startsWith('/good/'))
        answer = page(`Penguin ${number}`, `The penguin ${token()}.`, ['/trap/', ...onward]);
      else if (path.startsWith('/trap/') && ++site.trapRequests) answer = TRAPS[name][1](path);
      if (typeof answer === 'function') answer(response);
      else response.writeHead(answer ? 200 : 404, { 'content-type': 'text/html' }).end(answer);
    });
    await once(server.listen(0, site.address), 'listening');
    return Object.assign(site, {
      port: (server.address() as AddressInfo).port,
      close: () => server.close().closeAllConnections(),
    });
  };
  return Promise.all(names.map(serveOne));
}
