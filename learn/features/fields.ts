/** The parts of a page that terms come from. A field's number is its position here plus one, and at most 15. */
export const FIELDS = [
  'words',
  'characters',
  'headings',
  'opening',
  'introduction',
  'closing',
  'anchors',
  'headline',
  'punctuation',
  'shape',
  'address words',
  'address letters',
  'address name',
  'address shape',
] as const;
export type Field = (typeof FIELDS)[number];

export const fieldOf = (term: number): Field => FIELDS[(term >>> 28) - 1];
export const isAddressField = (field: string): boolean => field.startsWith('address');
export const isAddressTerm = (term: number): boolean => isAddressField(fieldOf(term));

export interface FeatureSettings {
  /** The fields that are read, and the length that each one's part of a vector is scaled to. */
  readonly fields: Readonly<Partial<Record<Field, number>>>;
  /** Whether Chinese pages are segmented, and have a vocabulary of their own. */
  readonly chinese: boolean;
  /** How many characters of the text are read. */
  readonly textLength: number;
  readonly dropStopWords: boolean;
  /** What a term that occurs n times is worth: n, 1 + ln n, or 1. Boolean vectors are not scaled. */
  readonly frequency: 'raw' | 'logarithmic' | 'boolean';
}
