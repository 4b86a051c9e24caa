import { array, record, type Infer } from './avro.js';
import { Judgement } from './judgement.js';
import { Link } from './page.js';
import { Visit } from './visit.js';

/** What the frontier learns from a page. */
export const Scored = record('Scored', { visit: Visit, judgement: Judgement, links: array(Link) });
export type Scored = Infer<typeof Scored>;
