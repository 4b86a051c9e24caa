import assert from 'node:assert/strict';
import fc from 'fast-check';
import { dateIn } from '../../page/dates.js';
import { readHtml } from '../../page/read.js';
import { dowser } from '../support/command.js';
import { folderWith } from '../support/scratch.js';

const PROSE = [
  'Emperor penguins breed on the sea ice in the Antarctic winter, where the males keep the eggs warm for two months.',
  'The females walk back to the sea to feed, and return when the chicks hatch. They find their mates by voice.',
  'By midsummer the ice breaks up, and the young birds must have grown their waterproof feathers by then.',
];
const paragraphs = (lines) => lines.map((line) => `<p>${line}</p>`).join('');
const links = (...names) => `<ul>${names.map((name) => `<li><a href="/${name.length}">${name}</a>`).join('')}</ul>`;
const MENU = links('Home', 'News', 'Species', 'Shop', 'Contact');

const inTemplate = (content, head = '') => `<title>Life on the ice | Seabird News</title>${head}
  <div class="site-header"><a href="/">Seabird News</a><div class="menu">${MENU}</div></div>
  <div class="page"><div class="entry"><h1>Life on the ice</h1>${content}</div>
  <div class="sidebar"><h3>Most read</h3>${links('Puffins return to the cliffs', 'Ten facts about the albatross')}</div></div>
  <div class="cookie-banner"><p>We use cookies to improve your experience. By going on, you accept our privacy policy.</p></div>
  <div class="footer"><p>© 2024 Seabird News. All rights reserved.</p>${MENU}</div>`;
const ARTICLE = inTemplate(paragraphs(PROSE));

const mainOf = (html) => readHtml(html).mainText.split('\n');

describe('the main text', () => {
  it('is an article without its menus, side bar and notices', () => {
    assert.deepEqual(mainOf(ARTICLE), ['Life on the ice', ...PROSE]);
  });

  it('is a Chinese article without its own', () => {
    const prose = [
      '潜水员上升太快时，溶解在血液中的氮气会形成气泡，引起关节疼痛和皮肤瘙痒，严重时还会造成瘫痪。',
      '治疗的方法是尽快进入高压氧舱，让气泡重新溶解，再缓慢地减压，整个过程需要几个小时。',
    ];
    const page = readHtml(`<title>认识减压病_潜水网</title><div class=nav>${links('首页', '新闻', '装备')}</div>
      <div class=main><h1>认识减压病</h1><div class=info>2024年3月5日 作者：李明 来源：潜水网</div>
      <div class=content>${paragraphs(prose)}</div><div class=related><h3>相关阅读</h3>${links('如何选择潜水表')}</div></div>
      <div class=footer>版权所有 潜水网 京ICP备123号</div>`);
    assert.deepEqual(page.mainText.split('\n').slice(-2), prose);
    assert.doesNotMatch(page.mainText, /首页|相关阅读|版权/);
    assert.deepEqual(
      [page.headline, page.author, page.date, page.language],
      ['认识减压病', '李明', '2024-03-05', 'zh'],
    );
  });

  it("is all of a forum's posts, without their members' details", () => {
    const post = (line, number) => `<div class="post"><div class="profile"><a href="/u">diver${number}</a>
      <div>Posts: 12${number}</div><div>Joined: 2019</div></div><div class="postbody"><div class="message">${line}</div></div>
      <div class="actions"><a href="/q">Quote</a> <a href="/r">Reply</a></div></div>`;
    const { mainText } = readHtml(`<title>Where do they breed? - Bird forum</title><div class=navbar>${MENU}</div>
      <div class=thread><h1>Where do they breed?</h1>${PROSE.map(post).join('')}</div><div class=footer>${MENU}</div>`);
    assert.deepEqual(mainText.split('\n').slice(-3), PROSE);
    assert.doesNotMatch(mainText, /Joined|Reply|Shop/);
  });

  it('keeps a table of figures that ends an article, and never a <footer>', () => {
    const rows = '<tr><td><a href=/c>Colony</a><td>1234<td>2001'.repeat(2);
    const html = `<nav>${MENU}</nav><main><p>${PROSE[0]}<table>${rows}</table></main><footer><p>${PROSE[1]}</footer>`;
    assert.deepEqual(mainOf(html), [PROSE[0], 'Colony\t1234\t2001', 'Colony\t1234\t2001']);
  });

  it('leaves out words that a style hides', () => {
    const hidden = PROSE[0].replace('sea ', 'sea <span style="DISPLAY: none">x7 <b hidden>q</b></span> ');
    assert.equal(mainOf(inTemplate(paragraphs([hidden, PROSE[1]])))[1], PROSE[0]);
  });

  it('is the links of a page that has nothing else', () => {
    const html = `<nav>${MENU}</nav><div><h1>Colonies</h1>${links('Halley Bay', 'Cape Crozier')}</div><footer>Imprint</footer>`;
    assert.deepEqual(mainOf(html), ['Colonies', 'Halley Bay', 'Cape Crozier']);
  });

  it('is all the text of a page that has only boilerplate, which is then bare', () => {
    const { text, mainText, isBare } = readHtml(
      `<nav>${MENU}</nav><main><img src=a></main><footer>${PROSE[0]}</footer>`,
    );
    assert.deepEqual([mainText, isBare, readHtml(ARTICLE).isBare], [text, true, false]);
  });

  it('is nearly all of a page with no template', () => {
    const bar = '<p><a href=/>Home</a> | <a href=/p>People</a> | <a href=/c>Courses</a>';
    const html = `${bar}<h1>A. Student</h1>Room 12<p>${PROSE[0]}<menu><li><a href=t>My thesis</a></menu>${bar}<p>Copyright 1996`;
    assert.deepEqual(mainOf(html), ['A. Student', 'Room 12', PROSE[0], 'My thesis']);
  });

  it('is found under 100,000 nested tags, and past the most that are judged', () => {
    assert.deepEqual(mainOf('<div class=a>'.repeat(100_000) + ARTICLE), mainOf(ARTICLE));
    assert.equal(mainOf(`${'<b>'.repeat(200_000)}<p>${PROSE[0]}`).at(-1), PROSE[0]);
    assert.equal(mainOf(`${'word<br>'.repeat(200_000)}end`).length, 200_001);
  });

  // prettier-ignore
  const markup = fc.string({ maxLength: 60, size: 'max', unit: fc.constantFrom(
    ...'table tr td li ol p pre h1 nav blockquote span a select title svg noscript'.split(' ').flatMap((name) => [`<${name}>`, `</${name}>`]),
    '<div class=sidebar>', '<div class=content>', '</div>', '<a href=x>', '<i hidden>', '</i>', '<td rowspan=2 colspan=2>', '<br>',
    ' ', '\n', 'word', '中文', '&amp;', '2020-01-02', PROSE[0],
  ) });

  it("has only the page's own characters, in their order, and some if the page shows any", () => {
    const property = fc.property(markup, (html) => {
      const { text, mainText } = readHtml(html);
      let at = 0;
      for (const character of mainText.replace(/\s/g, '')) assert.ok((at = text.indexOf(character, at) + 1));
      assert.equal(mainText.trim() === '', text === '');
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  it('is the same whatever was read before', () => {
    const property = fc.property(markup, markup, markup, (html, ...others) => {
      const [first, second] = others.map((other) => readHtml(other) && readHtml(html));
      assert.deepEqual(first, second);
    });
    fc.assert(property, { seed: 2, numRuns: 1000 });
  });

  it('is what `clean` prints, with Markdown and all the text when asked', async () => {
    const [{ text, markdown, fullText }] = (
      await dowser('clean', folderWith({ 'a.html': ARTICLE }), '--markdown', '--full-text')
    ).lines;
    assert.equal(text, ['Life on the ice', ...PROSE].join('\n'));
    assert.equal(markdown, `${['# Life on the ice', ...PROSE].join('\n\n')}\n`);
    assert.match(fullText, /Most read/);
  });
});

describe("a page's byline", () => {
  const json = (value) => `<script type="application/ld+json">${JSON.stringify(value)}</script>`;
  const graph = [
    { author: [{ '@id': '#a' }, 'Bo Example'], datePublished: '2021-03-04T23:30:00-08:00' },
    { '@id': '#a', name: 'Ann Example' },
  ];
  for (const [source, head, line, author = 'Ann Example', date = '2021-03-04'] of [
    ['JSON-LD', json({ '@graph': graph }), '', 'Ann Example; Bo Example'],
    [
      'meta tags',
      '<meta name=author content="Ann Example"><meta property=article:published_time content=2021-03-04>',
      '',
    ],
    [
      'citation tags',
      '<meta name=citation_author content="Ann Example"><meta name=citation_author content="Bo Example"><meta name=citation_date content=2021/3/4>',
      '',
      'Ann Example; Bo Example',
    ],
    ['marked elements', '', '<p><a rel=author href=/a>Ann Example</a> <time datetime=2021-03-04>Thursday</time>'],
    ['the line under the headline', '', '<p>By Ann Example on March 4, 2021'],
    [
      'nothing',
      `${json([null, 1, { author: [[], {}, 2], datePublished: 3 }])}<script type=application/ld+json>{"author"</script>`,
      '',
      '',
      '',
    ],
  ]) {
    it(`is read from ${source}`, () => {
      const page = readHtml(inTemplate(line + paragraphs(PROSE), head));
      assert.deepEqual([page.headline, page.author, page.date], ['Life on the ice', author, date]);
    });
  }

  it("is not a commenter's", () => {
    const comment = '<div class=comment><span class=author>Bo Example</span> <span class=date>2022-01-01</span></div>';
    const { author, date } = readHtml(inTemplate(paragraphs([...PROSE, ...PROSE, ...PROSE]) + comment));
    assert.deepEqual([author, date], ['', '']);
  });

  it("takes the site's name off a title that no line repeats", () => {
    assert.equal(readHtml('<title>Life on the ice | Birds</title><p>They swim.').headline, 'Life on the ice');
  });

  it('has a date in any usual spelling, and none that is impossible or ambiguous', () => {
    // prettier-ignore
    const spellings = ['2021-03-14T10:00Z', '2021/3/14', '2021年3月14日', '20210314', '14.03.2021', '14. März 2021', 'Sun, 14 Mar 2021',
      'March 14th, 2021', '3/14/2021', '14/03/2021', '14 de marzo de 2021', 'Mar. 14, 2021, updated 2022-01-01'];
    for (const spelling of spellings) assert.equal(dateIn(spelling), '2021-03-14', spelling);
    for (const text of [
      '2021-02-30',
      '2021-13-01',
      '03/04/2021',
      'page 14 of 2021',
      '14 marines, 2021',
      'tel. 12021-03-14',
    ])
      assert.equal(dateIn(text), '', text);
  });
});
