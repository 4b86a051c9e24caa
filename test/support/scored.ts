import { countedWordsOf } from '../../learn/links/words.js';
import { NO_LEADS } from '../../schemas/form.js';
import { linkTo } from '../../schemas/page.js';
import { visitOf } from './visits.js';

/** A scored page. Each link is an address, or an address and its anchor. */
export const scoredAt = (url, relevance, links = [], { depth = 0, title = '', text = '' } = {}) => ({
  visit: visitOf(url, { depth }),
  judgement: { label: '', probabilities: {}, relevance, verdict: relevance >= 0.5 ? 'relevant' : 'off-topic' },
  title,
  words: countedWordsOf(text),
  links: links.map((link) => (Array.isArray(link) ? linkTo(link[0], link[1], link[1]) : linkTo(link))),
  leads: NO_LEADS,
  keywords: [],
  images: [],
  gist: 0,
});
