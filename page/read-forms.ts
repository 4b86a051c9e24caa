import { decodeHTML } from 'entities/decode';
import type { Control, Form } from '../schemas/form.js';
import type { AttributeName, Markup, Tag } from './markup.js';

const MAX_FORMS = 20;
const MAX_CONTROLS = 100;
const MAX_OPTIONS = 300;
const MAX_TEXT_LENGTH = 300;
const FORM_HINTS = ['id', 'class', 'name', 'role', 'aria-label'] as const;
const CONTROL_HINTS = ['id', 'class', 'placeholder', 'title', 'aria-label', 'alt'] as const;

const hintsOf = (tag: Tag, names: readonly AttributeName[]): string =>
  names
    .map((name) => tag.attribute(name))
    .filter(Boolean)
    .join(' ');

function typeOf(tag: Tag): string {
  if (tag.name === 'select' || tag.name === 'textarea') return tag.name;
  return tag.attribute('type')?.trim().toLowerCase() || (tag.name === 'button' ? 'submit' : 'text');
}

class FormReader {
  readonly forms: Form[] = [];
  #form: (Omit<Form, 'text' | 'controls'> & { at: number; controls: Control[] }) | undefined;
  /** The options of the select that is open, and the one among them whose label is being read. */
  #options: Control['options'][number][] | undefined;
  #option: { at: number; value: string | undefined; selected: boolean } | undefined;

  constructor(private readonly text: string) {}

  readonly visit = (tag: Tag): void => {
    switch (tag.name) {
      case 'form':
        return tag.opens ? this.#openForm(tag) : this.endForm(tag.at);
      case 'option':
        this.#endOption(tag.at);
        if (tag.opens && this.#options && this.#options.length < MAX_OPTIONS)
          this.#option = {
            at: tag.at,
            value: tag.attribute('value'),
            selected: tag.attribute('selected') !== undefined,
          };
        return;
      case 'button':
      case 'input':
      case 'select':
      case 'textarea':
        this.#endOption(tag.at);
        this.#options = undefined;
        if (tag.opens) this.#addControl(tag);
    }
  };

  endForm(end: number): void {
    this.#endOption(end);
    if (!this.#form) return;
    const { at, ...form } = this.#form;
    this.forms.push({ ...form, text: this.#between(at, end) });
    this.#form = this.#options = undefined;
  }

  /** As in a browser, a form cannot start within another. */
  #openForm(tag: Tag): void {
    if (this.forms.length === MAX_FORMS) return;
    this.#form ??= {
      action: tag.attribute('action') ?? '',
      method: tag.attribute('method') ?? '',
      acceptCharset: tag.attribute('accept-charset') ?? '',
      hints: hintsOf(tag, FORM_HINTS),
      at: tag.at,
      controls: [],
    };
  }

  #addControl(tag: Tag): void {
    if (!this.#form) return;
    const { controls } = this.#form;
    const type = typeOf(tag);
    if (controls.length === MAX_CONTROLS) {
      // A password field tells what a form is for, however late it comes.
      if (type !== 'password') return;
      controls.pop();
    }
    if (tag.name === 'select') this.#options = [];
    controls.push({
      type,
      name: tag.attribute('name') ?? '',
      value: tag.name === 'textarea' ? decodeHTML(tag.content()) : (tag.attribute('value') ?? ''),
      checked: tag.attribute('checked') !== undefined,
      disabled: tag.attribute('disabled') !== undefined,
      hints: hintsOf(tag, CONTROL_HINTS),
      options: this.#options ?? [],
    });
  }

  #endOption(end: number): void {
    if (!this.#option) return;
    const { at, value, selected } = this.#option;
    const label = this.#between(at, end);
    this.#options?.push({ value: value ?? label, label, selected });
    this.#option = undefined;
  }

  #between(from: number, to: number): string {
    return this.text.slice(from, Math.min(to, from + MAX_TEXT_LENGTH)).trim();
  }
}

export function readForms(markup: Markup): Form[] {
  const reader = new FormReader(markup.text);
  markup.eachTag(reader.visit);
  reader.endForm(markup.text.length);
  return reader.forms;
}
