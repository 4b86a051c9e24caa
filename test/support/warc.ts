/** A WARC record as another tool might write it. */
export const warcRecord = (type, url, block, fields = '') =>
  `WARC/1.0\r\nwarc-type: ${type}\r\nWARC-Target-URI: <${url}>\r\nWARC-Date: 2020-01-02T03:04:05Z\r\n${fields}content-length: ${Buffer.byteLength(block)}\r\n\r\n${block}\r\n\r\n`;

export const warcResponse = (url, body, fields) =>
  warcRecord('response', url, `HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n${body}`, fields);
