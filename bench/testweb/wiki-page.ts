/** Makes a page of an article. The source is plain text, so a link goes on the first mention of its target, or else in a closing list. */

interface Link {
  readonly title: string;
  readonly url: string;
}

const escapeHtml = (text: string): string => text.replace(/&/g, '&amp;').replace(/</g, '&lt;').replace(/>/g, '&gt;');
/** ASCII alone, which keeps every offset. */
const lowerCase = (text: string): string => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

export function wikiPage(title: string, text: string, links: readonly Link[]): string {
  const prose = text
    .split(/\n\s*\n/)
    .map((paragraph) => escapeHtml(paragraph.replace(/\s{2,}|[^\S ]/g, ' ').trim()))
    .filter(Boolean)
    .join('</p>\n<p>');
  const folded = lowerCase(prose);
  const mentions: { start: number; end: number; url: string }[] = [];
  const unmentioned: string[] = [];
  for (const { title, url } of links) {
    const phrase = lowerCase(escapeHtml(title.replace(/ \(.*\)$/, '')));
    const start = folded.indexOf(` ${phrase}`) + 1;
    const end = start + phrase.length;
    const overlaps = mentions.some((other) => start < other.end && other.start < end);
    if (start > 0 && !overlaps) mentions.push({ start, end, url });
    else unmentioned.push(`<li><a href="${url}">${escapeHtml(title)}</a></li>`);
  }
  let [html, position] = ['', 0];
  for (const { start, end, url } of mentions.sort((a, b) => a.start - b.start)) {
    html += `${prose.slice(position, start)}<a href="${url}">${prose.slice(start, end)}</a>`;
    position = end;
  }
  return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${escapeHtml(title)}</title></head>
<body><h1>${escapeHtml(title)}</h1>\n<p>${html}${prose.slice(position)}</p>\n<ul>${unmentioned.join('\n')}</ul></body></html>`;
}
