import { NO_LEADS, type Form, type Leads, type SearchForm } from '../../schemas/form.js';
import { actionOf, fill, type Setting } from './fill.js';
import { isHarmless, isSearchForm, takesText } from './search-form.js';

const MAX_SEARCH_FORMS = 3;
/** A form travels with its page to the frontier, and hidden fields can hold megabytes. */
const MAX_FORM_LENGTH = 2 ** 16;

/** Words that stand in a box are a prompt, which a script would clear. */
const withoutPrompts = (form: Form): Form => ({
  ...form,
  controls: form.controls.map((control) =>
    takesText(control) && /\p{L}/u.test(control.value) ? { ...control, value: '' } : control,
  ),
});

function searchFormOf(form: Form, setting: Setting): SearchForm[] {
  const action = actionOf(form, setting);
  if (!action || !isHarmless(form) || !isSearchForm(form)) return [];
  const filled = fill(withoutPrompts(form), action, setting);
  if (JSON.stringify(filled).length > MAX_FORM_LENGTH) return [];
  return filled.box || filled.fields.some(({ choices }) => choices.length > 0) ? [filled] : [];
}

/** A page's feeds, and those of its search forms that can be submitted without running its scripts. */
export function leadsOf(forms: readonly Form[], feeds: readonly string[], setting: Setting): Leads {
  if (forms.length + feeds.length === 0) return NO_LEADS;
  const searchForms = forms.flatMap((form) => searchFormOf(form, setting)).slice(0, MAX_SEARCH_FORMS);
  return searchForms.length + feeds.length > 0 ? { searchForms, feeds, next: '' } : NO_LEADS;
}
