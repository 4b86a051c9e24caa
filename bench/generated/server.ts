/** A process that serves some hosts of a generated web. It speaks just enough HTTP, to leave the cores to the crawler. */
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { now } from '../measure.js';
import { pageAt, Pages } from './pages.js';
import { addressOf, type Web } from './webs.js';

export interface Share {
  readonly web: Web;
  readonly port: number;
  readonly firstHost: number;
  readonly endHost: number;
}

export interface Log {
  readonly firstRequestAt: number;
  /** When each page was sent. */
  readonly times: number[];
  readonly bytes: number;
}

const NOT_FOUND = 'HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n';
const TYPES = { html: 'text/html; charset=utf-8', pdf: 'application/pdf' };

const { web, port, firstHost, endHost } = JSON.parse(process.argv[2]) as Share;
const pages = new Pages(web, port);
const emptyLog = () => ({ firstRequestAt: Infinity, times: [] as number[], bytes: 0 }) satisfies Log;
let log = emptyLog();

function answer(socket: Socket, host: number, path: string): void {
  const page = pageAt(path);
  if (page === undefined || page >= pages.sizeOf(host)) return void socket.write(NOT_FOUND);
  const body = pages.bodyOf(host, page);
  log.times.push(now());
  log.bytes += body.length;
  socket.cork();
  socket.write(`HTTP/1.1 200 OK\r\nContent-Type: ${TYPES[web.format]}\r\nContent-Length: ${body.length}\r\n\r\n`);
  socket.write(body);
  socket.uncork();
}

function converse(socket: Socket, host: number): void {
  let unread = '';
  socket.on('error', () => socket.destroy());
  socket.on('data', (bytes) => {
    log.firstRequestAt = Math.min(log.firstRequestAt, now());
    const requests = (unread + bytes.toString('latin1')).split('\r\n\r\n');
    unread = requests.pop()!;
    for (const request of requests) {
      const [, path] = request.split(' ', 2);
      if (web.latencyMs > 0) setTimeout(answer, web.latencyMs, socket, host, path);
      else answer(socket, host, path);
    }
  });
}

for (let host = firstHost; host < endHost; host++) {
  const server = createServer({ noDelay: true }, (socket) => converse(socket, host));
  await once(server.listen(port, addressOf(host)), 'listening');
}
process.on('message', () => {
  process.send!(log);
  log = emptyLog();
});
process.on('disconnect', () => process.exit());
process.send!('listening');
