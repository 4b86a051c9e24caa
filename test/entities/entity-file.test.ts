import assert from 'node:assert/strict';
import { join } from 'node:path';
import { openEntities } from '../../jobs/entities/entity-file.js';
import { encodeEntityModel } from '../../store/entity-model.js';
import { fileWith, folderWith } from '../support/scratch.js';

const TYPES = `types:
  book:
    attributes:
      title: text
      author: { many: yes }
      date: date
      height: { type: number, unit: cm }
      isbn: ISBN
`;
const open = async (files) => (await openEntities(join(folderWith(files), Object.keys(files)[0]))).model[0].type;
const normalsOf = ({ known }) =>
  known.map((entity) =>
    Object.fromEntries(Object.entries(entity).map(([name, all]) => [name, all.map(({ normal }) => normal)])),
  );

describe('an entity file', () => {
  const tide = {
    title: ['the tide'],
    author: ['ada thorn', 'ben vale'],
    date: ['2004-03-25'],
    height: ['25.4'],
    isbn: ['9780306406157'],
  };

  it('gives known entities alike from YAML, JSON and tables as people save them', async () => {
    const inline = `${TYPES}    known:\n      - { title: The Tide, author: [Ada Thorn, Ben Vale], date: 2004-03-25, height: 25.4, isbn: 0306406152 }`;
    assert.deepEqual(normalsOf(await open({ 'e.yaml': inline })), [tide]);
    const attributes =
      '{"title": "text", "author": {"many": true}, "date": "date", "height": {"type": "number", "unit": "cm"}, "isbn": "isbn",}';
    const row =
      '{"title": "The Tide", "author": ["Ada Thorn", "Ben Vale"], "date": "2004-03-25", "height": 25.4, "isbn": 9780306406157}';
    assert.deepEqual(
      normalsOf(
        await open({
          'e.json': `\ufeff{"types": {"book": {\r\n\t"attributes": ${attributes},\r\n\t"known": [${row}]}}}`,
        }),
      ),
      [tide],
    );
    for (const table of [
      row,
      'title,author,date,height,isbn\nThe Tide,"Ada Thorn, Ben Vale",25 March 2004,254 mm,978-0-306-40615-7',
      'My books\r\n\r\nTitle;Authors;Date;Height (in);ISBN-10;Shelf\r\n;;;;;\r\nThe Tide;Ada Thorn & Ben Vale;25.03.04;10;306406152;B',
      Buffer.from(
        '\ufeff书名\t作者\t出版日期\t高度\t书号\nThe Tide\tAda Thorn、Ben Vale\t2004年3月25日\t25,4\t9780306406157.0',
        'utf16le',
      ),
    ]) {
      const [known] = normalsOf(
        await open({ 'e.yaml': `${TYPES}    known: data\\books.csv`, 'data/books.csv': table }),
      );
      assert.deepEqual({ ...known, date: known.date.slice(0, 1) }, tide);
    }
  });

  it('keeps both readings of a doubtful date, for the page to decide', async () => {
    assert.deepEqual(normalsOf(await open({ 'e.yaml': `${TYPES}    known: [{ date: 01/02/2024 }]` })), [
      { date: ['2024-01-02', '2024-02-01'] },
    ]);
  });

  it("passes over a spreadsheet's signs for no value", async () => {
    const known = '[{ title: Emma, height: "#DIV/0!", date: n/a, isbn: "-" }, { height: 2.54E+01 }]';
    assert.deepEqual(normalsOf(await open({ 'e.yaml': `${TYPES}    known: ${known}` })), [
      { title: ['emma'] },
      { height: ['25.4'] },
    ]);
  });

  it('has keys: the identifiers and then the name, unless it says', async () => {
    const keysOf = async (key) => (await open({ 'e.yaml': `${TYPES}    ${key}` })).keys;
    assert.deepEqual(await keysOf(''), [['isbn'], ['title']]);
    assert.deepEqual(await keysOf('key: isbn or title + author'), [['isbn'], ['title', 'author']]);
    assert.deepEqual(await keysOf('key: [title, author]'), [['title', 'author']]);
  });

  for (const [text, message, table = ''] of [
    ['', /e\.yaml: Expected a mapping with version, types/],
    ['types: {a: [', /e\.yaml, line 1 is neither YAML nor JSON/],
    ['book: {attributes: {title: text}}', /"book" means nothing here\. Use version, types/],
    [
      'types: {book: {atributes: {}}}',
      /line 1, at types\.book\.atributes: .* Use attributes, key.* Did you mean "attributes"/,
    ],
    [
      'types: {book: {attributes: {title: string}}}',
      /at types\.book\.attributes\.title\.type: "string" is no type\. Use text, /,
    ],
    ['types: {book: {attributes: {page count: number}}}', /page count: A name is letters, digits and _/],
    ['types: {book: {attributes: {title: {unit: m}}}}', /"unit" is for the type number, and this is text/],
    ['types: {book: {attributes: {title: {patterns: "(a"}}}}', /patterns\.0: "\(a" cannot be used/],
    ['types: {book: {attributes: {title: {selectors: "a["}}}}', /selectors\.0: "a\[" cannot be used/],
    ['types: {book: {attributes: {colour: text}}}', /key: Say which attributes tell one entity from another/],
    [`${TYPES}    key: ean`, /"ean" is none of the attributes: title, author/],
    [`${TYPES}    known: [{titel: Emma}]`, /known\.0: "titel" is none of the attributes/],
    [`${TYPES}    known: lost.csv`, /lost\.csv does not exist/],
    [`${TYPES}    known: k.csv`, /k\.csv has no header row that names one of the attributes/, 'Emma,1815'],
    [
      `${TYPES}    known: k.csv`,
      /k\.csv, line 2: the isbn "9\.78031E\+12" was rounded by a spreadsheet/,
      'isbn\n9.78031E+12',
    ],
    [`${TYPES}    known: k.csv`, /line 2: the isbn "9780306406158" is no valid ISBN/, 'isbn\n9780306406158'],
    [`${TYPES}    known: k.csv`, /line 2: the height "3 kg" cannot be read as a number in cm/, 'height\n3 kg'],
  ]) {
    it(`is refused with ${message.source.replaceAll('\\', '')}`, () =>
      assert.rejects(open({ 'e.yaml': text, 'k.csv': table }), { name: 'DowserError', message }));
  }

  it('may be a learned model, unless that is damaged or of a later version', async () => {
    const model = encodeEntityModel((await openEntities(fileWith('e.yaml', TYPES))).model);
    assert.equal((await openEntities(fileWith('m', model))).isLearned, true);
    await assert.rejects(openEntities(fileWith('m', model.slice(0, 200))), /is damaged/);
    await assert.rejects(
      openEntities(fileWith('m', model.replace('"version":1', '"version":2'))),
      /of format 2, and this Dowser reads format 1/,
    );
  });
});
