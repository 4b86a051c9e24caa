/** Known entities, rules and metadata label pages. The CRF learns from those, and then from its own confident results. */
import type { Finding } from '../../page/entities/findings.js';
import type { EntityType } from '../../schemas/entity-types.js';
import { entryOf } from '../../schemas/remembered.js';
import { decide, type Belief } from './decide.js';
import { trustFrom, weigh, type Evidence } from './evidence.js';
import { lessonOf, type Lesson } from './lessons.js';
import type { LearnedType } from './model.js';
import { openTagger, slotOf } from './tagger.js';
import { teach } from './teach.js';

const ROUNDS = 2;
const CONFIDENT = 0.75;
/** A weaker result is fed back too if most pages of its site give theirs in the same place. */
const PLAUSIBLE = 0.2;
const LEAST_PAGES = 3;
const MAJORITY = 0.6;

export interface Training extends LearnedType {
  /** How many pages were about a known entity, and how many taught the CRF in the end. */
  readonly pages: { readonly known: number; readonly taught: number };
}

const placeOf = ({ survey }: Evidence, { attribute, span }: Finding): string =>
  `${survey.site} ${span ? slotOf(survey, attribute, span) : attribute.name}`;

function lessonsOf(pages: readonly Evidence[], findings: readonly Finding[][]): Lesson[] {
  const believed = pages.map(({ survey }, page) => decide(survey.type.attributes, findings[page], PLAUSIBLE));
  const sizes = new Map<string, number>();
  const slots = new Map<string, Map<number, string>>();
  for (const [at, page] of pages.entries()) {
    sizes.set(page.survey.site, (sizes.get(page.survey.site) ?? 0) + 1);
    for (const belief of believed[at]) entryOf(slots, placeOf(page, belief), () => new Map()).set(at, belief.normal);
  }
  return pages.flatMap((page, at) => {
    const isSettled = (belief: Belief): boolean => {
      const values = slots.get(placeOf(page, belief))!;
      // What is the same on every page is the site's, not the entity's.
      const varies = new Set(values.values()).size > 1;
      const isUsual = values.size >= Math.max(LEAST_PAGES, MAJORITY * sizes.get(page.survey.site)!);
      return (
        belief.confidence >= CONFIDENT || (isUsual && varies && belief.findings.some(({ method }) => method === 'crf'))
      );
    };
    // An attribute is taught with all of its values or not at all, or the others would be taught as no values.
    const beliefs = believed[at].filter(({ attribute, confidence }, _, all) => {
      const surest = all.find((belief) => belief.attribute === attribute)!;
      return isSettled(surest) && confidence >= surest.confidence / 2;
    });
    return beliefs.some(({ attribute, method }) => !attribute.heading || method !== 'rule')
      ? lessonOf(page, beliefs)
      : [];
  });
}

/** `rounds` is how often the CRF's results are fed back. */
export function trainType(type: EntityType, pages: readonly Evidence[], rounds = ROUNDS): Training {
  const trust = trustFrom(pages);
  const lessonsWith = (tag: ReturnType<typeof openTagger>): Lesson[] =>
    lessonsOf(
      pages,
      pages.map((page) => weigh(page, trust, tag(page.survey))),
    );
  const substanceOf = (lessons: readonly Lesson[]): string =>
    lessons
      .map(({ marks }) => marks.map(({ attribute, line, start }) => `${attribute.name} ${line} ${start}`).sort())
      .join();

  let lessons = lessonsWith(() => []);
  let tagger = teach(lessons);
  for (let round = 0; round < rounds; round++) {
    const revised = lessonsWith(openTagger(tagger, type));
    if (substanceOf(revised) === substanceOf(lessons)) break;
    tagger = teach((lessons = revised), tagger);
  }
  return {
    type,
    trust,
    tagger,
    pages: { known: pages.filter(({ known }) => known.length > 0).length, taught: lessons.length },
  };
}
