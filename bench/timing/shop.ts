/** A made-up bookshop with lists, detail pages, images and a search engine, for the commands that need those. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { below, seededRandom } from '../../learn/random.js';
import { Prose } from '../generated/prose.js';

const ROWS = 20;
const KNOWN = 10;
const PIXEL = Buffer.from('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==', 'base64');

export const ENTITY_FILE = `types:
  book:
    key: title + author
    attributes: { title: text, author: text, publisher: text, year: date }
    known: books.csv
`;

export interface Shop {
  readonly url: string;
  /** Some of its books, as CSV. */
  readonly known: string;
  close(): void;
}

export async function openShop(count: number, port: number): Promise<Shop> {
  const [prose, random] = [new Prose('en'), seededRandom(1)];
  const name = (words: number): string =>
    prose.phrase(words, 0, random).replace(/\b\w/g, (letter) => letter.toUpperCase());
  const publishers = Array.from({ length: 30 }, () => `${name(2)} Press`);
  const books = Array.from({ length: count }, (_, id) => ({
    id,
    title: name(4),
    author: name(2),
    publisher: publishers[below(publishers.length, random)],
    year: 1950 + below(70, random),
    price: `$${5 + below(40, random)}.99`,
    blurb: Array.from({ length: 8 }, () => prose.sentence(0, random)).join(''),
  }));

  const pages = new Map<string, string>();
  const add = (path: string, title: string, content: string): unknown =>
    pages.set(
      path,
      `<!doctype html><title>${title} | Books</title><nav><a href="/list/0">Books</a></nav><main><h1>${title}</h1>${content}</main>`,
    );
  for (const { id, title, author, publisher, year, price, blurb } of books) {
    // Every fifth page lacks an attribute, for completion to look for.
    const facts = Object.entries({
      Author: author,
      Year: year,
      Price: price,
      ...(id % 5 < 4 && { Publisher: publisher }),
    });
    const table = facts.map(([label, value]) => `<tr><th>${label}:<td>${value}`).join('');
    add(
      `/book/${id}`,
      title,
      `<table>${table}</table><p>${blurb}</p><img src="/cover/${id}.gif" alt="${title}" width="300" height="400"><p>${title}.</p>`,
    );
  }
  for (let list = 0; list * ROWS < count; list++) {
    const rows = books
      .slice(list * ROWS, (list + 1) * ROWS)
      .map(({ id, title, author, price }) => `<li><a href="/book/${id}">${title}</a> <i>${author}</i> <b>${price}</b>`);
    const next = (list + 1) * ROWS < count ? `<a href="/list/${list + 1}" rel="next">Next</a>` : '';
    add(`/list/${list}`, `Page ${list + 1}`, `<ul>${rows.join('')}</ul>${next}`);
  }

  const url = `http://127.0.0.1:${port}`;
  const server = createServer(({ url: path = '' }, response) => {
    const send = (type: string, body?: string | Buffer): unknown =>
      response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body);
    if (path.startsWith('/cover/')) send('image/gif', Buffer.concat([PIXEL, Buffer.from(path)]));
    else if (path.startsWith('/search'))
      send(
        'application/json',
        JSON.stringify(Array.from({ length: ROWS }, () => ({ url: `${url}/book/${below(count, random)}` }))),
      );
    else send('text/html', pages.get(path));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const known = books
    .slice(0, KNOWN)
    .map(({ title, author, publisher, year }) => [title, author, publisher, year].join());
  return {
    url,
    known: ['title,author,publisher,year', ...known].join('\n'),
    close: () => server.close().closeAllConnections(),
  };
}
