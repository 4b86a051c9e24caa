// Trains and tests the model of "next" links: npx tsx bench/reach/paging.ts DATA/pagination [--tune | --write]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
import { parse } from 'csv-parse/sync';
import { fitLogistic } from '../../learn/logistic.js';
import { decodeText } from '../../page/decode.js';
import { anchorsIn } from '../../page/deep/anchors.js';
import { isWordFeature } from '../../page/deep/cues.js';
import { nextAnchors, pagingFeatures } from '../../page/deep/next-link.js';
import { treeOf } from '../../page/tree.js';
import { normalizeUrl } from '../../web/url.js';
import { folder, runStudy } from './by-site.js';

const rows = parse<Record<string, string>>(readFileSync(join(folder, 'data.csv')), { columns: true });

const samples = rows
  .filter(({ failed }) => !failed)
  .map((row) => {
    const url = normalizeUrl(row['Page URL'])!;
    const tree = treeOf(decodeText(readFileSync(join(folder, 'html', `${row['File Name']}.html`)), row.Encoding));
    const $ = load(tree);
    const base = normalizeUrl($('base[href]').attr('href') ?? '', url);
    const anchors = anchorsIn(tree, (href) => normalizeUrl(href, base));
    // A selector may name the link, something in it, or something around it.
    const marked = $(row.NEXT || []);
    const truth = new Set([...marked.closest('a'), ...marked.find('a')]);
    const cases = pagingFeatures(anchors, url).flatMap((features, at) =>
      features ? { features, isPositive: truth.has(anchors[at].element) } : [],
    );
    return { url, anchors, truth, cases };
  });

runStudy({
  name: 'paging',
  samples,
  train: (samples) =>
    fitLogistic(
      samples.flatMap(({ cases }) => cases),
      { varianceOf: (feature) => (isWordFeature(feature) ? 0.03 : 1), least: 0.03 },
    ),
  test({ anchors, url, truth }, weights) {
    const found = nextAnchors(anchors, url, weights);
    const right = found.filter(({ element }) => truth.has(element)).length;
    return { right, wrong: found.length - right, missed: truth.size - right };
  },
});
