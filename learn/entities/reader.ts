/** A model at work: from a page to what it says of entities. */
import type { Document } from 'domhandler';
import { outlineOf, type Outline } from '../../page/entities/outline.js';
import type { Finding } from '../../page/entities/findings.js';
import { surveyOf, type Survey } from '../../page/entities/survey.js';
import type { Mention } from '../../schemas/entities.js';
import type { EntityType } from '../../schemas/entity-types.js';
import { decide } from './decide.js';
import { evidenceOf, weigh } from './evidence.js';
import { isConvincing, mentionOf } from './mentions.js';
import type { EntityModel } from './model.js';
import { openTagger } from './tagger.js';

/** What a page says of one type, before it is asked whether that amounts to an entity. */
export interface Impression {
  readonly survey: Survey;
  readonly findings: readonly Finding[];
  readonly own: Mention;
  readonly isTyped: boolean;
  readonly listed: readonly Mention[];
}

export class EntityReader {
  readonly types: readonly EntityType[];
  readonly #taggers: readonly ReturnType<typeof openTagger>[];

  constructor(private readonly model: EntityModel) {
    this.types = model.map(({ type }) => type);
    this.#taggers = model.map(({ tagger, type }) => openTagger(tagger, type));
  }

  impressionOf(outline: Outline, type: EntityType): Impression {
    const at = this.types.indexOf(type);
    const survey = surveyOf(outline, type);
    const evidence = evidenceOf(survey);
    const findings = weigh(evidence, this.model[at].trust, this.#taggers[at](survey));
    const mention = (about: readonly Finding[]): Mention =>
      mentionOf(type, decide(type.attributes, about), survey.site);
    const { declared, rows } = evidence;
    const listed = [...declared.listed, ...rows.map((row) => row.findings)].map(mention);
    return { survey, findings, own: mention(findings), isTyped: declared.isTyped, listed };
  }

  /** Of each type, the entity that the page is about or, failing that, those that it lists. */
  mentionsIn(outline: Outline): Mention[] {
    return this.types.flatMap((type) => {
      const { own, isTyped, listed } = this.impressionOf(outline, type);
      return isConvincing(type, own, isTyped) ? own : listed.filter((mention) => isConvincing(type, mention, false));
    });
  }

  read(root: Document, url: string): Mention[] {
    return this.mentionsIn(outlineOf(root, url, this.types));
  }
}
