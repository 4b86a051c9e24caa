/** The examples that a filter is trained on. */
import type { FilterExample } from '../../learn/word-filter.js';
import { DowserError } from '../../schemas/errors.js';
import { columnsNamed } from '../input/columns.js';
import { isTablePath, readTableFile, rowsIn, type Row } from '../input/table.js';
import { linesOf } from '../input/text.js';

const LABEL_COLUMNS = ['label', 'wanted'];
const WANTED = /^(wanted|want|keep|yes|y|true|1(\.0+)?|是|要|保留)$/i;
const UNWANTED = /^(unwanted|other|drop|no|n|false|0(\.0+)?|否|不要|删除|其他)$/i;

/** What most pages have around their data. It stands in where the user gives only what they want. */
const FURNITURE =
  `Home|About us|Contact us|Log in or register|Privacy policy|Terms of use|Site map|Help|Advanced search|Next page
  |Previous page|Back to top|Read more|Share|Add to favourites|Subscribe to our newsletter|Advertise with us|Sponsored links
  |Copyright. All rights reserved.|首页|关于我们|联系我们|登录 注册|网站地图|帮助中心|上一页|下一页|返回顶部|查看更多|收藏|分享|举报
  |友情链接|广告服务|版权所有 免责声明`.split(/\s*\|/);

function exampleOf({ place, cells }: Row, isLabelled: boolean): FilterExample {
  const label =
    LABEL_COLUMNS.map((column) => cells[column])
      .find(Boolean)
      ?.normalize('NFKC') ?? '';
  if (!cells.text) throw new DowserError(`${place} has no text.`);
  if (!isLabelled || WANTED.test(label)) return { text: cells.text, wanted: true };
  if (UNWANTED.test(label)) return { text: cells.text, wanted: false };
  throw new DowserError(`${place} has ${label ? `the label "${label}"` : 'no label'}. Write "wanted" or "unwanted".`);
}

async function readExamples(path: string): Promise<FilterExample[]> {
  const file = await readTableFile(path);
  const rows = await rowsIn(file, columnsNamed('text', ...LABEL_COLUMNS));
  if (!rows && isTablePath(path)) throw new DowserError(`${path} has no header row with a column named text.`);
  if (!rows) return linesOf(file.text).flatMap((line) => (line.trim() ? { text: line, wanted: true } : []));
  const isLabelled = rows.some(({ cells }) => LABEL_COLUMNS.some((column) => cells[column]));
  return rows.map((row) => exampleOf(row, isLabelled));
}

/** From a table with `text` and `label` columns, or a file with a wanted text on each line. They are of both kinds. */
export async function filterExamples(given: string | readonly FilterExample[]): Promise<readonly FilterExample[]> {
  const examples = typeof given === 'string' ? await readExamples(given) : given;
  if (!examples.some(({ wanted }) => wanted))
    throw new DowserError(`${typeof given === 'string' ? given : 'The filter'} has no example of a wanted record.`);
  return examples.some(({ wanted }) => !wanted)
    ? examples
    : [...examples, ...FURNITURE.map((text) => ({ text, wanted: false }))];
}
