/** The columns of a table, by the headings that people give them. */
import { bareName } from '../../schemas/suggest.js';

/** Gives each heading the name under which its cells are wanted, or nothing if they are not. */
export type Columns = (headings: readonly string[]) => (string | undefined)[];

/** Other words for a column, the surest first. One counts only where the table has no surer one. */
const SYNONYMS: Readonly<Record<string, string>> = {
  url: 'urls uri link links href website address 网址 網址 链接 連結 鏈接 网站 網站 地址',
  path: 'filepath filename file 路径 路徑 文件路径 文件名 文件 檔案',
  text: 'content 文本 正文 内容 內容',
  label: 'class labels category 标签 標籤 类别 類別 分类 分類',
};

/** In lower case, without quotes, or the marks of a comment or of bold type. */
export const headingOf = (cell: string): string =>
  cell.replace(/^[\s"'“#*`]+|(?<![\s"'”:：*`])[\s"'”:：*`]+$/g, '').toLowerCase();

export const columnsNamed =
  (...names: readonly string[]): Columns =>
  (headings) => {
    const words = headings.map((heading) => bareName(heading));
    const chosen = names.map((name) =>
      [name, ...(SYNONYMS[name]?.split(' ') ?? [])].find((one) => words.includes(one)),
    );
    return words.map((word) => names[chosen.indexOf(word)]);
  };

/** The text of a cell that holds a formula for a link, or one that keeps leading zeros. */
export const valueOf = (cell: string): string =>
  cell
    .trim()
    .replace(/^=HYPERLINK\(\s*"([^"]*)".*\)$/is, '$1')
    .replace(/^="([^"]*)"$/, '$1');
