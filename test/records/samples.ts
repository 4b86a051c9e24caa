import { Extractor } from '../../page/records/extractor.js';
import { treeOf } from '../../page/tree.js';
import { MemoryShelf } from '../../store/shelf.js';
import { WrapperStore } from '../../store/wrappers.js';

export const BIRDS = [
  'Emperor penguin',
  'Wandering albatross',
  'Arctic tern',
  'Atlantic puffin',
  'Northern gannet',
  'Snow petrel',
  'Common guillemot',
  'Great cormorant',
];

export const each = (write, count = BIRDS.length) =>
  Array.from({ length: count }, (_, at) => write(BIRDS[at % BIRDS.length], at)).join('\n');

const MENU = ['Home', 'Shop', 'News', 'About us', 'Contact', 'Help']
  .map((name) => `<li><a href="/${name}">${name}</a>`)
  .join('');

export const page = (content, title = 'Seabirds') =>
  `<!doctype html><title>${title}</title><ul class="top">${MENU}</ul><div class="main">${content}</div><div class="end">Made by the sea.</div>`;

export const card = (bird, at) =>
  `<div class="card"><h3><a href="/bird/${at}">${bird} print</a></h3><span class="price">$${at + 10}</span><p>A print of the ${bird}, drawn from life.</p></div>`;

export const book = (
  bird,
  at,
  facts = `<ul><li>ISBN: 97800000${at}<li>Pages: ${100 + at}${at % 2 ? `<li>Series: Volume ${at}` : ''}<li>Language: English</ul>`,
) =>
  page(
    `<h1>The ${bird}, part ${at}</h1>${facts}<div class="blurb"><p>All about the ${bird}.</p>${`<p>More on it, ${at}.</p>`.repeat(at % 4)}</div>`,
    `The ${bird}, part ${at}`,
  );

/** One thread's extraction. It is called with a batch of pages, and gives each one's records. */
export function reader(settings = {}, shelf = new MemoryShelf()) {
  const store = new WrapperStore(shelf);
  const extractor = new Extractor(settings, store.rulesOf);
  return async (...pages) => {
    const records = extractor.extract(pages.map((html) => ({ url: 'http://birds.test/shop/', tree: treeOf(html) })));
    await store.save();
    return records;
  };
}

export const recordsOf = async (html, settings = {}) => (await reader(settings)(html))[0];

export const fieldsOf = async (html, settings = {}) => (await recordsOf(html, settings)).map(({ fields }) => fields);
