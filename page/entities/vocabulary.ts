/** What pages call the commonest attributes, so that users need not list it. An attribute is found here by its name. */
import type { AttributeType } from '../../schemas/entity-types.js';
import { fold, wordsOfName } from './fold.js';

export type Usage = Pick<AttributeType, 'labels' | 'unless' | 'properties' | 'heading' | 'local' | 'common'>;

const list = (names = ''): string[] => names.split(/,\s*/).filter(Boolean);

function usage(
  labels: string,
  properties: string,
  more: { unless?: string; heading?: true; local?: true; common?: true } = {},
): Usage {
  const { unless, heading = false, local = false, common = false } = more;
  return { labels: list(labels), properties: list(properties), unless: list(unless), heading, local, common };
}

const USAGES: readonly Usage[] = [
  usage('title, name, 书名, 名称, 标题, 题名, 品名, 船名, 姓名', 'name, headline, citation_title, dc.title', {
    heading: true,
    unless: 'original, series, user, your, first, last, file, 原, 丛',
  }),
  usage(
    'author, authors, by, written by, 作者, 著者, 编者, 编著, 主编',
    'author, creator, citation_author, citation_authors, dc.creator, book:author',
    {
      common: true,
      unless:
        'about, more, other, review, reviewed, comment, posted, sort, search, browse, shop, sold, powered, bio, illustrated, translated, narrated, foreword, 简介',
    },
  ),
  usage(
    'publisher, published by, imprint, 出版社, 出版商, 出版者, 出版单位',
    'publisher, citation_publisher, dc.publisher',
    {
      unless: 'about, from, more, other, description',
    },
  ),
  usage(
    `publication date, date published, publish date, pub date, pub. date, release date, published, released, date, year,
     出版日期, 出版时间, 出版年, 发布日期, 发表日期, 发布时间, 日期, 年份`,
    `datePublished, releaseDate, copyrightYear, citation_publication_date, citation_date, citation_year, dc.date,
     dcterms.issued, book:release_date`,
    { common: true, unless: 'review, comment, delivery, ship, expiry, updated, modified, 印刷' },
  ),
  usage(
    'isbn, isbn-13, isbn13, isbn-10, isbn10, ean, 书号, 国际标准书号',
    'isbn, gtin13, citation_isbn, book:isbn, books:isbn, og:isbn, dc.identifier',
  ),
  usage('doi', 'doi, citation_doi, dc.identifier, prism.doi, identifier, sameAs'),
  usage('issn, 刊号', 'issn, citation_issn, prism.issn'),
  usage('imo, imo number, imo编号', 'imo'),
  usage('journal, 期刊, 刊名', 'isPartOf, citation_journal_title, citation_conference_title, prism.publicationName'),
  usage('pages, page count, number of pages, 页数', 'numberOfPages'),
  usage('gtin, ean, upc, barcode, 条形码, 条码', 'gtin, gtin13, gtin12, gtin14, gtin8, product:ean, product:upc'),
  usage('brand, manufacturer, marke, marque, marca, 品牌', 'brand, manufacturer, product:brand, og:brand', {
    unless: 'shop, all, top',
  }),
  usage(
    'price, preis, prix, precio, prezzo, preço, prijs, pris, cena, цена, 価格, 价格, 售价, 现价, 单价, 特价, 促销价, 定价',
    'price, lowPrice, product:sale_price:amount, product:price:amount, og:price:amount',
    {
      unless: `list, retail, rrp, msrp, uvp, old, was, original, previous, before, compare, save, saving, savings, shipping,
        delivery, unit, per, monthly, total, subtotal, minicart, filter, 原价, 市场价, 运费`,
    },
  ),
  usage(
    `sku, product code, item number, item no, article number, art. no, stock number, stock no, item code, product number,
     catalogue number, catalog number, product id, item id, item #, artikelnummer, art.-nr, artikel-nr, bestellnummer, référence,
     referencia, referência, ref, codice prodotto, código de producto, kód produktu, kod produktu, артикул, 商品编号, 商品编码, 货号, 产品编号, 商品番号, 品番`,
    'sku, productID, product:retailer_item_id',
    { local: true, unless: 'manufacturer, parent, related, postal' },
  ),
  usage('mpn, model number, part number, 型号', 'mpn, product:mfr_part_no'),
  usage('length, length overall, overall length, loa, 总长, 全长, 长度, 船长', 'length'),
  usage('width, beam, breadth, 宽度, 型宽, 船宽', 'width'),
  usage('depth, 型深, 深度', 'depth'),
  usage('height, 高度', 'height'),
  usage('weight, 重量, 净重', 'weight, product:weight:value', { unless: 'shipping, gross' }),
];

/** The usual schema.org types of the commonest entities, by what a user may call them. */
const SCHEMAS: readonly (readonly [names: string, schemas: string])[] = [
  ['book, 书, 图书, 书籍', 'Book, Audiobook'],
  ['product, 产品, 商品', 'Product, ProductGroup, IndividualProduct, ProductModel, Vehicle, Car'],
  ['article, paper, 论文, 文章', 'Article, ScholarlyArticle, NewsArticle, BlogPosting'],
  ['movie, film, 电影', 'Movie'],
  ['job, 职位', 'JobPosting'],
  ['person, 人物', 'Person'],
  ['company, organization, 公司', 'Organization, Corporation, LocalBusiness'],
];

export const schemasOf = (type: string): string[] => [
  type.replaceAll('_', ''),
  ...list(SCHEMAS.find(([names]) => list(names).includes(type.toLowerCase()))?.[1]),
];

/** An attribute's name as a page would write it: `publicationDate` and `publication_date` are "publication date". */
export const labelOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replaceAll('_', ' ')
    .toLowerCase();

export function usageOf(name: string): Usage | undefined {
  const called = (words: string): Usage | undefined =>
    USAGES.find(({ labels }) => labels.some((label) => fold(label) === words));
  return called(fold(labelOf(name))) ?? called(wordsOfName(name).join(' '));
}
