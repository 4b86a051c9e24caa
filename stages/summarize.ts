import { chineseKeywords, keywordsIn } from '../page/keywords.js';
import { Words } from '../page/words.js';
import { eachPage, type Stage } from '../schemas/stage.js';
import type { Classified, Document, Scored } from '../schemas/topics.js';

const NOTHING = { titleTerms: '', textTerms: new Uint8Array(), keywords: [] };
const utf8 = new TextEncoder();

function searchable({ page }: Classified): Pick<Document, keyof typeof NOTHING> {
  const titleTerms = new Words(page.title).bytes().toString();
  const words = new Words(page.text, { dropStopWords: true });
  const textTerms = new Uint8Array(words.bytes());
  return { titleTerms, textTerms, keywords: page.language === 'zh' ? chineseKeywords(page.text) : keywordsIn(words) };
}

/** Does the part of indexing that any number of threads can share: a relevant page's search terms and keywords. */
export function summarize(): Stage<Classified, Document & Scored> {
  return eachPage((classified) => {
    const { visit, contentHash, judgement, page } = classified;
    const { title, language, links, meta, headings, images } = page;
    const { titleTerms, textTerms, keywords } = judgement.verdict === 'relevant' ? searchable(classified) : NOTHING;
    const details = JSON.stringify({ meta, headings, images });
    return {
      visit,
      contentHash,
      judgement,
      title,
      language,
      keywords,
      text: utf8.encode(page.text),
      details,
      titleTerms,
      textTerms,
      links,
    };
  });
}
