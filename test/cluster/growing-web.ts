import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';

/**
 * Sites on loopback addresses of their own, which grow until they are told to stop. Exactly one link leads to each page,
 * so a link that is lost is a page that is missing. Every third page is about penguins, and every tenth link redirects.
 */
export async function growingWeb(hosts: number, backlog = 20 * hosts) {
  const log: { host: number; url: string; at: number }[] = [];
  const bodies = new Map();
  const pages = new Set<string>();
  const origins: string[] = [];
  const servers: Server[] = [];
  let isGrowing = true;

  function newPage(host: number) {
    const path = `/p${pages.size.toString(36)}`;
    pages.add(origins[host % hosts] + path);
    return pages.size % 10 ? origins[host % hosts] + path : `${origins[(host + 1) % hosts]}/to${host % hosts}${path}`;
  }
  const isAboutPenguins = (url: string) => parseInt(url.split('/p').at(-1)!, 36) % 3 === 0;

  function bodyOf(url: string, host: number) {
    const children = !isGrowing ? [] : pages.size - bodies.size < backlog ? [host, pages.size] : [host + 1];
    const links = children.map((child) => `<a href="${newPage(child)}">more</a>`).join(' ');
    const text = isAboutPenguins(url)
      ? 'The penguin is on the ice, with the other penguins.'
      : 'The bread is in the oven.';
    return `<!doctype html><title>${url}</title><p>${text}</p>${links}`;
  }

  for (let host = 0; host < hosts; host++) {
    const server = createServer(({ url: path = '' }, response) => {
      const url = origins[host] + path;
      log.push({ host, url, at: performance.now() });
      const [, target, rest] = /^\/to(\d+)(.*)/.exec(path) ?? [];
      if (target) return response.writeHead(302, { location: origins[Number(target)] + rest }).end();
      if (!pages.has(url)) return response.writeHead(404).end();
      if (!bodies.has(url)) bodies.set(url, bodyOf(url, host));
      return response.writeHead(200, { 'content-type': 'text/html' }).end(bodies.get(url));
    });
    await once(server.listen(0, `127.0.1.${host + 1}`), 'listening');
    servers.push(server);
    origins.push(`http://127.0.1.${host + 1}:${(server.address() as AddressInfo).port}`);
  }

  return {
    seeds: origins.map((_, host) => newPage(host)),
    origins,
    pages,
    log,
    isAboutPenguins,
    /** How many different pages have been asked for. */
    served: () => bodies.size,
    stopGrowing: () => void (isGrowing = false),
    /** The least milliseconds between two requests to one host. */
    shortestGap() {
      const latest = new Map();
      return log.reduce((shortest, { host, at }) => {
        const gap = at - (latest.get(host) ?? -Infinity);
        latest.set(host, at);
        return Math.min(shortest, gap);
      }, Infinity);
    },
    close: () => servers.forEach((server) => server.close().closeAllConnections()),
  };
}
