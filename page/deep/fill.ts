/** From a form in a page's markup to the fields that a browser would send for it. */
import type { Control, Field, Form, SearchForm } from '../../schemas/form.js';
import { isCrawlable, normalizeUrl } from '../../web/url.js';
import { isAddress } from '../values.js';
import { boxScore, isButton, searchButtonOf, takesText } from './search-form.js';

export interface Setting {
  /** The page's address, and what its relative addresses are resolved against. */
  readonly url: string;
  readonly base: string;
  readonly encoding: string;
  readonly language: string;
}

const MAX_CHOICES = 100;
/** Choices that arrange results, and bring no others. */
const ARRANGES = /sort|order|display|view|per.?page|page.?size|limit|rows|hits|^(num|count|max|rpp)$/i;

/** Nothing, where only a script knows where the form goes. */
export function actionOf({ action }: Form, { url, base }: Setting): string | undefined {
  if (action.trim() && !isAddress(action)) return undefined;
  const address = action.trim() ? normalizeUrl(action, base || undefined) : normalizeUrl(url);
  return address && isCrawlable(address) ? address : undefined;
}

/** A select, or a group of radio buttons. */
function choiceField(name: string, options: Control['options'], fallback: string | undefined): Field[] {
  const chosen = options.findLast(({ selected }) => selected)?.value ?? fallback ?? '';
  const others = ARRANGES.test(name) ? [] : options.filter(({ value }) => value !== chosen && value !== '');
  const choices = others.slice(0, MAX_CHOICES).map(({ value, label }) => ({ value, label }));
  return options.length > 0 ? [{ name, value: chosen, choices }] : [];
}

function fieldsOf(control: Control, controls: readonly Control[], button: Control | undefined): Field[] {
  const { type, name, value, checked, options } = control;
  const fixed = (value: string, suffix = ''): Field[] => [{ name: name + suffix, value, choices: [] }];
  if (type === 'select') return choiceField(name, options, options[0]?.value);
  if (type === 'radio') {
    const group = controls.filter((other) => other.type === type && other.name === name);
    const buttons = group.map(({ value, checked }) => ({ value, label: value, selected: checked }));
    return control === group[0] ? choiceField(name, buttons, value) : [];
  }
  if (type === 'checkbox') return checked ? fixed(value || 'on') : [];
  if (isButton(control) || type === 'reset') {
    if (control !== button) return [];
    return type === 'image' ? [...fixed('1', '.x'), ...fixed('1', '.y')] : fixed(value);
  }
  return fixed(value);
}

export function fill(
  form: Form,
  action: string,
  { encoding, language }: Setting,
  pressed = searchButtonOf(form),
): SearchForm {
  const controls = form.controls.filter(({ name, disabled }) => name && !disabled);
  const [box] = controls.filter(takesText).sort((a, b) => boxScore(b) - boxScore(a));
  return {
    action,
    method: /^\s*post\s*$/i.test(form.method) ? 'POST' : 'GET',
    charset: /[\w-]+/.exec(form.acceptCharset)?.[0] ?? encoding,
    language,
    box: box?.name ?? '',
    fields: controls.flatMap((control) => fieldsOf(control, controls, pressed)),
  };
}
