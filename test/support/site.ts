import { once } from 'node:events';
import { createServer } from 'node:http';

const open = [];

export const html = (title, text = '', links = []) =>
  `<!doctype html><title>${title}</title><p>${text}</p>${links.map((link) => `<a href="${link}">more</a>`).join(' ')}`;

export const redirect =
  (location, status = 302) =>
  (_, response) =>
    response.writeHead(status, { location }).end();

/**
 * A site on loopback that logs its requests. `pages` maps each path to HTML or to a handler, or is a function of the
 * path that gives one of those. It is closed after the test.
 */
export async function serve(pages) {
  const log = [];
  const server = createServer((request, response) => {
    log.push({ path: request.url, at: performance.now(), headers: request.headers, port: request.socket.remotePort });
    const page = typeof pages === 'function' ? pages(request.url) : pages[request.url];
    if (typeof page === 'function') page(request, response);
    else response.writeHead(page === undefined ? 404 : 200, { 'content-type': 'text/html' }).end(page);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  open.push(close);
  const { port } = server.address();
  const paths = () => log.map(({ path }) => path).filter((path) => path !== '/robots.txt' && path !== '/sitemap.xml');
  return { url: `http://127.0.0.1:${port}`, port, log, paths, close };
}

/** A site of numbered pages, each linking to the next few. Every third is about penguins. */
export const serveWeb = (size, filler = () => '', wait = 0) =>
  serve((path) => {
    const page = Number(path.slice(1));
    if (!(page < size)) return undefined;
    const links = [1, 2, 3, 4].map((step) => `/${(4 * page + step) % size}`);
    const body = html(
      `Page ${page}`,
      `${page % 3 ? 'The bread is in the oven.' : 'The penguin is on the ice.'} ${filler(page)}`,
      links,
    );
    return wait
      ? (_, response) => setTimeout(() => response.writeHead(200, { 'content-type': 'text/html' }).end(body), wait)
      : body;
  });

afterEach(() => open.splice(0).forEach((close) => close()));
