import { requestId } from '../../web/url.js';

export const visitOf = (url, fields = {}) => ({
  id: requestId(url),
  url,
  purpose: 'page',
  fetchedAt: 1_700_000_000_000,
  depth: 0,
  position: 0,
  ...fields,
});

export const responseTo = (url, body, { status = 200, headers = 'Content-Type: text/html\r\n', ...fields } = {}) => ({
  visit: visitOf(url, fields),
  head: `HTTP/1.1 ${status} X\r\n${headers}`,
  body: Buffer.from(body),
  truncated: false,
});
