import assert from 'node:assert/strict';
import fc from 'fast-check';
import { submissionOf } from '../../page/deep/submission.js';
import { readResponse } from '../../page/response.js';
import { responseTo } from '../support/visits.js';

const pageOf = async (body, url = 'http://a.test/dir/page?old=1', fields = {}) =>
  (await readResponse(responseTo(url, body, fields))).page;
const formsIn = async (body) => (await pageOf(body)).leads.searchForms;
const asked = ([form], term) => submissionOf(form, new Map([[form.box, term]]));

describe('telling a search form', () => {
  for (const form of [
    '<form action=/s><input name=q></form>',
    '<form action=/find.php method=post><input name=terms><input type=submit value=Search></form>',
    '<form action=/so><input name=wd placeholder=请输入关键词><button>搜索</button></form>',
    '<form action=/list.asp method=post>题名<input name=tm><select name=lb><option>全部</select><input type=submit value=检索></form>',
    '<form action=/catalogue><select name=subject><option value="">Any<option>Birds</select><button>Search</button></form>',
  ])
    it(`takes ${form}`, async () => assert.equal((await formsIn(form)).length, 1));

  for (const [kind, form] of [
    ['login', '<form action=/search><input name=q><input type=password name=p><button>Search</button></form>'],
    ['disguised login', '<form action=/search><input name=q><input name=passwd><button>Search</button></form>'],
    ['upload', '<form action=/search><input name=q><input type=file name=f><button>Search</button></form>'],
    ['sign-up', '<form action=/join><input name=username><input name=email><button>Create account</button></form>'],
    ['newsletter', '<form action=/subscribe><input name=email><input type=submit value=Subscribe></form>'],
    [
      'contact',
      '<form action=/contact><input name=name><textarea name=message></textarea><button>Send</button></form>',
    ],
    [
      'order',
      '<form action=/cart/add><input type=hidden name=id value=3><input name=qty value=1><button>Add to cart</button></form>',
    ],
    [
      'poll',
      '<form action=/vote><input type=radio name=a value=1><input type=radio name=a value=2><button>Vote</button></form>',
    ],
    ['unsubscribe', '<form action=/unsubscribe><input name=address><button>Unsubscribe</button></form>'],
    [
      'Chinese message',
      '<form action=/ly.asp>姓名<input name=xm>留言<input name=nr><input type=submit value=提交></form>',
    ],
    ['Chinese order', '<form action=/gm.asp>数量<input name=sl><input type=submit value=立即购买></form>'],
    ['search-like order', '<form action=/find class=search><input name=q><input type=submit value="Buy now"></form>'],
    [
      'search-like alert',
      '<form action=/search><input name=q><input type=email name=to><button>Search</button></form>',
    ],
    ['huge', `<form action=/search><input name=q><input type=hidden name=state value=${'a'.repeat(70_000)}></form>`],
    ['script-driven', '<form action="javascript:go()"><input name=q><button>Search</button></form>'],
    ['sorting', '<form action=/search><select name=sort><option>Price<option>Date</select></form>'],
  ])
    it(`leaves a ${kind} form`, async () => assert.deepEqual(await formsIn(form), []));
});

describe('filling a search form', () => {
  it('sends what a browser would', async () => {
    const forms =
      await formsIn(`<base href=/root/><form action="search?dropped=1"><input type=hidden name=in value="a b">
      <input name=author value="Any author"><input type=search name=q value="Search…"><input name=off value=1 disabled>
      <select name=year><option>2001<option selected>2002</select><input type=checkbox name=all checked><input type=checkbox name=no>
      <input type=radio name=r value=1><input type=radio name=r value=2 checked>
      <input type=submit name=go value=Search><input type=submit name=lucky value=Lucky><input type=reset name=reset></form>`);
    assert.equal(asked(forms, 'ice'), 'http://a.test/root/search?in=a+b&author=&q=ice&year=2002&all=on&r=2&go=Search');
  });

  it("goes to the page's own address if it names none", async () =>
    assert.equal(asked(await formsIn('<form><input name=q></form>'), 'ice'), 'http://a.test/dir/page?q=ice'));

  it("uses the page's encoding, unless the form names another", async () => {
    const form = (attribute) => formsIn(`<meta charset=gb2312><form action=/search ${attribute}><input name=q></form>`);
    assert.equal(asked(await form(''), '潜水'), 'http://a.test/search?q=%C7%B1%CB%AE');
    assert.equal(asked(await form('accept-charset=UTF-8'), '潜水'), `http://a.test/search?q=${encodeURI('潜水')}`);
  });

  it('keeps any term within its field', async () => {
    const forms = await formsIn('<form action=/search><input name=q></form>');
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), (term) =>
        assert.deepEqual([...new URL(asked(forms, `#&=${term}`)).searchParams], [['q', `#&=${term}`]]),
      ),
      { seed: 1 },
    );
  });
});

describe('a page of results', () => {
  const RESULTS = '<ol><li><a href=/doc/1>The next generation of penguins</a><li><a href=/doc/2>300</a></ol>';
  const resultsOf = (pager, url = 'http://a.test/search?q=ice&page=2') =>
    pageOf(RESULTS + pager, url, { purpose: 'search' });
  const to = (page, text, attributes = '') => `<a href="?q=ice&amp;page=${page}" ${attributes}>${text}</a> `;

  for (const pager of [
    to(1, 'Previous') + to(3, 'Next'),
    to(3, 'More results'),
    to(1, '上一页') + to(3, '下一页') + to(9, '尾页'),
    to(1, '‹') + to(1, 1) + '<b>2</b> ' + to(3, 3) + to(3, '›') + to(9, '»|'),
    to(1, 1) + '<span>2</span> ' + to(3, 3) + to(4, 4),
    to(1, 1) + to(2, 2, 'class=active') + to(3, 3),
    to(3, '<i class=icon></i>', 'rel=next'),
    '<link rel=next href="?q=ice&amp;page=3">',
  ]) {
    it(`goes on from ${pager.replace(/ href=".*?"/g, '')}`, async () => {
      const { kind, leads, links } = await resultsOf(pager);
      assert.deepEqual([kind, leads.next], ['listing', 'http://a.test/search?q=ice&page=3']);
      assert.deepEqual(
        links.map(({ url }) => url),
        ['http://a.test/doc/1', 'http://a.test/doc/2'],
      );
    });
  }

  it('has no next page at its end', async () =>
    assert.equal((await resultsOf(`${to(1, 'Previous')}${to(1, 1)}<b>2</b> <span>Next</span>`)).leads.next, ''));

  it("sends the next page's query in the page's encoding", async () => {
    const body = Buffer.from('<meta charset=gbk><a href="?q=\xc7\xb1\xcb\xae&page=2">Next</a>', 'latin1');
    const { leads } = await pageOf(body, 'http://a.test/search?q=%C7%B1%CB%AE', { purpose: 'search' });
    assert.equal(leads.next, 'http://a.test/search?q=%C7%B1%CB%AE&page=2');
  });

  it('goes on by a button only to where the search went', async () => {
    const pager = (action) =>
      `<form method=post action=${action}><input type=hidden name=page value=2><button>Next</button></form>`;
    const next = async (action) => (await resultsOf(pager(action), 'http://a.test/search#post:q=ice')).leads.next;
    assert.deepEqual([await next('/search'), await next('/checkout')], ['http://a.test/search#post:page=2', '']);
  });

  it('is a document if the search led straight to one', async () =>
    assert.equal((await resultsOf('', 'http://a.test/wiki/Penguin')).kind, 'content'));
});
