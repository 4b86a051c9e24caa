// A small club's site, part of which is about diving medicine. It is made up for the demo, and is no medical advice.
import { serve } from './loopback.js';

/** Path: title, text, and the paths that it links to. */
const PAGES = {
  '/': [
    'Harbour Club',
    'Welcome to the site of the club. Choose a section to read our articles, news and trips.',
    '/health',
    '/kitchen',
    '/garden',
    '/zh',
    '/members/list',
  ],
  '/health': [
    'Health under water',
    'Pressure is behind most diving injuries. These notes tell a diver what it does to the ears, lungs and blood.',
    '/health/bends',
    '/health/ears',
    '/health/narcosis',
  ],
  '/health/bends': [
    'Decompression sickness',
    'Nitrogen dissolves in a diver at depth, and forms bubbles if the ascent is too fast. Decompression sickness brings joint pain, numbness and fatigue. Give oxygen, and call the nearest chamber.',
    '/health/chamber',
  ],
  '/health/chamber': [
    'Inside the recompression chamber',
    'The hyperbaric chamber takes the patient back to pressure, so that the bubbles of decompression sickness shrink. The diver breathes oxygen for about five hours.',
    '/health/bends',
  ],
  '/health/ears': [
    'Looking after your ears',
    'Equalise early in the descent. If the pressure hurts, rise a little, since barotrauma of the eardrum keeps a diver from diving for weeks.',
    '/health',
  ],
  '/health/narcosis': [
    'Nitrogen narcosis',
    'At depth, nitrogen makes a diver slow and careless. A short ascent lowers the pressure, and the symptoms pass.',
    '/health',
  ],
  '/kitchen': [
    'From the club kitchen',
    'Each month the members cook soup and bake bread, and serve them for lunch.',
    '/kitchen/bread',
    '/kitchen/soup',
  ],
  '/kitchen/bread': [
    'Harbour bread',
    'Mix flour, salt and yeast, and knead the dough well. Let it rise overnight, then bake it in a hot oven.',
    '/kitchen',
  ],
  '/kitchen/soup': [
    'Winter soup',
    'Soften onions and leeks in butter, add stock and potatoes, and simmer until the vegetables are tender.',
    '/kitchen',
  ],
  '/garden': [
    'The club garden',
    'We dig compost into the soil in winter, sow in spring, and have roses and tomatoes by summer.',
    '/',
  ],
  '/zh': ['海港俱乐部', '欢迎访问俱乐部的网站，这里有最新的文章和新闻。', '/zh/bends', '/zh/dumplings'],
  '/zh/bends': [
    '認識減壓病',
    '潛水員上升太快，氮氣會在體內形成氣泡，造成減壓病。出現關節疼痛等症狀時，應立即吸氧，並到高壓氧艙治療。',
    '/zh',
  ],
  '/zh/dumplings': ['周末包饺子', '把面粉揉成面团，用肉馅和蔬菜包好，水开以后下锅煮几分钟。', '/zh'],
  '/members/list': ['Members', 'robots.txt keeps crawlers from this page.'],
};

function render([title, text, ...links]) {
  const items = links.map((path) => `<li><a href="${path}">${PAGES[path][0]}</a>`).join('');
  return `<!doctype html><meta charset="utf-8"><title>${title}</title><h1>${title}</h1><p>${text}</p><ul>${items}</ul>`;
}

const TEXTS = {
  '/robots.txt': 'User-agent: *\nDisallow: /members/\n',
  ...Object.fromEntries(Object.entries(PAGES).map(([path, page]) => [path, render(page)])),
};

export const serveSite = (port) => serve(TEXTS, port);
