/** Reads from servers whose answers a strict parser refuses: a Content-Length that is doubled or no number, a broken header. */
import type { Socket } from 'node:net';
import type { buildConnector } from 'undici';
import type { Download } from './download.js';
import { MAX_HEAD_BYTES, splitHead, statusOf } from './message.js';

export interface Query {
  readonly origin: string;
  readonly path: string;
  readonly method: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | Buffer;
  /** The longest silences, in milliseconds. */
  readonly headersTimeout: number;
  readonly bodyTimeout: number;
}

function read(socket: Socket, download: Download, headDeadline: number): void {
  const flow = {
    abort: (error: Error) => socket.destroy(error),
    pause: () => socket.pause(),
    resume: () => socket.resume(),
  };
  let start: Buffer | undefined = Buffer.alloc(0);
  socket.on('data', (chunk: Buffer) => {
    if (!start) return download.onResponseData(flow, chunk);
    start = Buffer.concat([start, chunk]);
    const split = splitHead(start, 'latin1');
    const isOverdue = start.length > MAX_HEAD_BYTES || performance.now() > headDeadline;
    if (!split) return void (isOverdue && socket.destroy(new Error('the headers do not end')));
    if (!split.head.startsWith('HTTP/') || statusOf(split.head) < 200)
      return void socket.destroy(new Error('the answer is not HTTP'));
    start = undefined;
    download.begin(split.head.replace(/\r?\n/g, '\r\n'));
    download.onResponseData(flow, split.block);
  });
  socket.on('end', () => (start ? socket.destroy(new Error('the answer is not HTTP')) : download.onResponseEnd()));
}

/** Asks on a connection of its own, and takes all that comes until the server closes it. The body may be chunked. */
export function askLeniently(
  connect: buildConnector.connector,
  { origin, path, method, headers, body = '', headersTimeout, bodyTimeout }: Query,
  download: Download,
  open: Set<Socket>,
): void {
  const { protocol, host, hostname, port } = new URL(origin);
  connect({ protocol, host, hostname: hostname.replace(/^\[|\]$/g, ''), port }, (error, socket) => {
    if (error) return download.onResponseError(undefined, error);
    open.add(socket.once('close', () => open.delete(socket)));
    socket.on('error', (failure: Error) => download.onResponseError(undefined, failure));
    socket.setTimeout(bodyTimeout, () => socket.isPaused() || socket.destroy(new Error('the server fell silent')));
    read(socket, download, performance.now() + headersTimeout);
    const length = method === 'GET' ? {} : { 'content-length': Buffer.byteLength(body) };
    const lines = Object.entries({ host, ...headers, ...length, connection: 'close' }).map((line) => line.join(': '));
    socket.write([`${method} ${path} HTTP/1.1`, ...lines, '', ''].join('\r\n'), 'latin1');
    socket.write(body);
  });
}
