import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fold, plainOf } from '../../page/entities/fold.js';
import { localeOf } from '../../page/entities/locale.js';
import { findValues, readValue } from '../../page/entities/values.js';

const SEEDED = { seed: 8, numRuns: 200 };

function reads(type, cases, locale = undefined) {
  const read = (text) => {
    const value = readValue(type, text, locale);
    return value ? `${value.normal} ${value.unit}`.trim() : null;
  };
  assert.deepEqual(Object.fromEntries(Object.keys(cases).map((text) => [text, read(text)])), cases);
}

describe('typed values', () => {
  it('are amounts, however a shop writes them', () => {
    reads(
      { kind: 'money' },
      {
        '$1,234.50': '1234.5 USD',
        '1.234,50 €': '1234.5 EUR',
        '1 234,50 zł': '1234.5 PLN',
        "CHF 1'299.–": '1299 CHF',
        '€ 1.299,-': '1299 EUR',
        '34€99': '34.99 EUR',
        '₹1,23,456': '123456 INR',
        '￥５９．８０': '59.8 CNY',
        '3.5万元': '35000 CNY',
        'NT$2,320': '2320 TWD',
        '$20 CAD': '20 CAD',
        '£1.5 million': '1500000 GBP',
        '2 for £5': '5 GBP',
        free: null,
      },
    );
    reads({ kind: 'money' }, { $20: '20 CAD' }, localeOf('en', 'shop.example.ca'));
    reads({ kind: 'money', unit: 'JPY' }, { '¥500': '500 JPY', 500: '500 JPY', '€5': '5 EUR' });
  });

  it('are measures, in the declared unit', () => {
    reads(
      { kind: 'number', unit: 'm' },
      {
        '399.9 m': '399.9 m',
        '1,312 ft': '399.9 m',
        '32.9米': '32.9 m',
        '1.2公里': '1200 m',
        '10 ft 6 in': '3.2 m',
        '58,8 metres': '58.8 m',
        '400 in 2018': '400 m',
        '-3 m': '-3 m',
        '12 kg': null,
        '40 m²': null,
      },
    );
    reads({ kind: 'number', unit: 't' }, { '22万吨': '220000 t', '500 kg': '0.5 t' });
    reads({ kind: 'number', unit: 'TEU' }, { '20,124 TEU': '20124 TEU' });
    reads({ kind: 'number' }, { '1.234': '1234', '1,234': '1.234' }, localeOf('de', ''));
  });

  it('are dates, cut to what is certain', () => {
    reads(
      { kind: 'date' },
      {
        'June 2010': '2010-06',
        '1st Sept. 2010': '2010-09-01',
        'Feb 29, 2024': '2024-02-29',
        '2010-06-15T10:00:00Z': '2010-06-15',
        '2008年1月': '2008-01',
        二〇一〇年十二月二十一日: '2010-12-21',
        '2008-1': '2008-01',
        '13/02/2024': '2024-02-13',
        '01/02/2024': '2024',
        '1998-2001': '1998',
        soon: null,
      },
    );
    reads({ kind: 'date' }, { '01/02/2024': '2024-02-01' }, localeOf('en-GB', ''));
    reads({ kind: 'date', order: 'mdy' }, { '01/02/2024': '2024-01-02' }, localeOf('en-GB', ''));
  });

  it('are identifiers whose check digits hold', () => {
    reads(
      { kind: 'identifier', format: 'isbn' },
      {
        'ISBN 0-306-40615-2': '9780306406157',
        '978 0 306 40615 7': '9780306406157',
        '080442957x': '9780804429573',
        9780306406158: null,
      },
    );
    reads({ kind: 'identifier', format: 'imo' }, { 'IMO 9074729': '9074729', 9074728: null });
    reads({ kind: 'identifier', format: 'issn' }, { '0378-5955': '03785955', '0378-5954': null });
    reads({ kind: 'identifier', format: 'gtin' }, { '036000291452': '0036000291452' });
    reads({ kind: 'identifier', format: 'doi' }, { 'https://doi.org/10.1000/xyz.12.': '10.1000/XYZ.12' });
    reads({ kind: 'identifier' }, { 'ab-12.3': 'AB123' });
  });

  it('are text whatever its case, accents, width or script', () => {
    assert.equal(fold('Les Misérables: Tome １'), 'les miserables tome 1');
    assert.equal(fold('三體： 死神永生'), fold('三体:死神永生'));
  });

  it('come back from the way that any of several countries writes them', () => {
    const country = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'zh-CN');
    fc.assert(
      fc.property(country, fc.nat(1e10), (tag, cents) => {
        const written = new Intl.NumberFormat(tag, { style: 'currency', currency: 'EUR' }).format(cents / 100);
        assert.deepEqual(readValue({ kind: 'money' }, written)?.normal, String(cents / 100), written);
      }),
      SEEDED,
    );
    const day = fc.date({ min: new Date('1500-01-01'), max: new Date('2099-01-01'), noInvalidDate: true });
    fc.assert(
      fc.property(
        fc.constantFrom('en-US', 'en-GB', 'zh-CN'),
        fc.constantFrom('long', 'medium'),
        day,
        (tag, dateStyle, date) => {
          const written = new Intl.DateTimeFormat(tag, { dateStyle, timeZone: 'UTC' }).format(date);
          assert.equal(readValue({ kind: 'date' }, written)?.normal, date.toISOString().slice(0, 10), written);
        },
      ),
      SEEDED,
    );
  });

  it('lie within any text, in order, and are never NaN', () => {
    const text = fc
      .array(fc.oneof(fc.string({ unit: 'grapheme', maxLength: 2 }), fc.constantFrom(...'0192.,-/ $年月米İ', '2010')))
      .map((parts) => parts.join(''));
    fc.assert(
      fc.property(text, fc.constantFrom('number', 'money', 'date', 'identifier'), (written, kind) => {
        assert.equal(plainOf(written).length, written.length);
        let reached = 0;
        for (const { start, end, normal } of findValues({ kind, unit: 'm' }, plainOf(written), localeOf('', ''))) {
          assert.ok(reached <= start && start < end && end <= written.length && normal !== 'NaN');
          reached = end;
        }
      }),
      { ...SEEDED, numRuns: 1000 },
    );
  });
});
