import { once } from 'node:events';
import { createServer } from 'node:http';

/** Serves some texts by their paths, at a free port unless one is given. */
export async function serve(texts, port = 0) {
  const server = createServer(({ url }, response) => {
    const type = url.endsWith('.txt') ? 'text/plain' : 'text/html';
    if (texts[url]) response.writeHead(200, { 'content-type': type }).end(texts[url]);
    else response.writeHead(404).end();
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}
