import { chineseKeywords, keywordsIn } from '../page/keywords.js';
import { Words } from '../page/words.js';
import { eachPage, type Stage } from '../schemas/stage.js';
import type { Classified, Document, Scored } from '../schemas/topics.js';

const NOTHING = { titleTerms: new Uint8Array(), textTerms: new Uint8Array(), keywords: [] };

function searchable({ page }: Classified): Pick<Document, keyof typeof NOTHING> {
  const titleTerms = new Uint8Array(new Words(page.title).terms());
  const words = new Words(page.text, { dropStopWords: true });
  const textTerms = new Uint8Array(words.terms());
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
      text: Buffer.from(page.text),
      details,
      titleTerms,
      textTerms,
      links,
    };
  });
}
