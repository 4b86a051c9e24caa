/** Telling search forms from those that log in, sign up, write to someone or buy. */
import { logOdds, type Weights } from '../../learn/logistic.js';
import type { Control, Form } from '../../schemas/form.js';
import { addCues, shippedWeights, type Lexicon } from './cues.js';

const IDEAS = {
  search:
    /(?<!re)search|srch|find|query|keyword|look ?up|filter|suche|suchb|busca|busqueda|pesquis|cerca|cherch|zoek|szuk|s[öø]k|hled|поиск|найти|иска|搜|查[询詢找]|[检檢検]索|关键[字词]|關鍵[字詞]|[筛篩][选選]|검색/,
  login: /log.?[io]n|sign.?in|user.?name|anmeld|вход|войти|登[录錄入陆]|用[户戶]名|[账帐帳][号號]/,
  join: /regist|sign.?up|join|account|регистр|注册|註冊/,
  recover: /forgot|lost|reset|recover|remind|восстан|忘[记記]|找回/,
  mail: /e.?mail|newsletter|subscri|abonn|подпис|邮[箱件]|郵[箱件]|[订訂][阅閱]/,
  write:
    /contact|comment|message|feedback|enquir|inquir|reply|send|отправ|留言|[评評][论論]|[联聯][系繫絡]|反[馈饋]|[发發][表送布]/,
  buy: /cart|basket|buy|purchase|checkout|order.?now|qty|quantity|donat|coupon|корзин|купить|[购購][买買物]|下[单單]|[结結]算|支付/,
  vote: /poll|vote|投票/,
  person: /(first|last|full|your).?name|phone|姓名|[电電][话話]|手[机機]/,
} satisfies Lexicon;

const DEEDS = [IDEAS.login, IDEAS.join, IDEAS.recover, IDEAS.mail, IDEAS.write, IDEAS.buy, IDEAS.vote];
const BUTTONS = ['submit', 'image', 'button'];
const SECRET = /pass(word|wd|wort|phrase|code)|(^|[^a-z])(pass|pwd)($|[^a-z])|密[码碼]/i;
const QUERY_NAME = /^(q|s|k|w|wd|kw|qt|term|terms|text|word|words|key)$/i;

export const saysSearch = (text: string): boolean => IDEAS.search.test(text.toLowerCase());
export const takesText = ({ type }: Control): boolean => type === 'text' || type === 'search';
export const isButton = ({ type }: Control): boolean => BUTTONS.includes(type);

/** Scripts often make a password field out of a text field. */
const asksForSecret = (control: Control): boolean =>
  control.type === 'password' || (takesText(control) && SECRET.test(control.name));

/** How much a field looks like the one for search terms. */
export const boxScore = ({ type, name, hints }: Control): number =>
  Number(type === 'search') + 2 * Number(QUERY_NAME.test(name) || saysSearch(name)) + Number(saysSearch(hints));

export function formFeatures({ action, method, hints, text, controls }: Form): Set<string> {
  const features = new Set([/post/i.test(method) ? 'post' : 'get']);
  addCues(features, 'action', action.replace(/^(\w+:)?\/\/[^/]*/, ''), IDEAS);
  addCues(features, 'form', hints, IDEAS);
  addCues(features, 'text', text, IDEAS);
  const counts = new Map<string, number>();
  for (const control of controls) {
    const { type, name, value, hints } = control;
    counts.set(type, (counts.get(type) ?? 0) + 1);
    if (type === 'hidden') addCues(features, 'hidden', `${name} ${value.length < 20 ? value : ''}`, IDEAS);
    else if (isButton(control)) addCues(features, 'button', `${value} ${name} ${hints}`, IDEAS);
    else if (!takesText(control)) addCues(features, 'other', `${name} ${hints}`, IDEAS);
    else {
      addCues(features, 'name', name, IDEAS);
      addCues(features, 'box', `${value} ${hints}`, IDEAS);
      if (QUERY_NAME.test(name)) features.add('query name');
    }
  }
  for (const [type, count] of counts) features.add(`${count > 1 ? 'several' : 'one'} ${type}`);
  if (!controls.some(takesText)) features.add('no box');
  return features;
}

/** Whatever the model thinks, a form that takes a password or a file is no search form. */
export const isRuledOut = ({ controls }: Form): boolean =>
  controls.some((control) => asksForSecret(control) || control.type === 'file');

/** The button that says it searches, or else the one that Enter would press. */
export function searchButtonOf({ controls }: Form): Control | undefined {
  const buttons = controls.filter(({ type, disabled }) => (type === 'submit' || type === 'image') && !disabled);
  return buttons.find(({ name, value, hints }) => saysSearch(`${name} ${value} ${hints}`)) ?? buttons[0];
}

/** A last check before a form is used, as the model can err: nothing about it may suggest that it would do something. */
export function isHarmless(form: Form): boolean {
  const button = searchButtonOf(form);
  const label = button?.value.toLowerCase() ?? '';
  const acts = (text: string): boolean => !saysSearch(text) && DEEDS.some((deed) => deed.test(text));
  const takesLetter = form.controls.some(({ type }) => type === 'textarea' || type === 'email');
  return !takesLetter && !acts(label) && !acts(form.action.split('/').at(-1)!.toLowerCase());
}

export const isSearchForm = (form: Form, weights: Weights = shippedWeights('search-forms')): boolean =>
  !isRuledOut(form) && logOdds(weights, formFeatures(form)) > 0;
