/** Pages that are served as a success, in place of the one that was asked for. */
import type { Form } from '../schemas/form.js';
import type { Page, PageKind } from '../schemas/page.js';

/**
 * The most prose, in characters, that each kind has. With more, a page is a document whatever its title, such as an
 * article on these errors. A Han character counts as three.
 */
const MOST_PROSE = { 'soft-404': 700, login: 1200, challenge: 900, unnamed: 250 };
/** Menus and lists of links come in short lines. */
const LEAST_PROSE_LINE = 60;
const LONGEST_TEXT = 20_000;
/** A page with no more text than this is taken at its word. */
const BARE_LENGTH = 750;
const LONGEST_NAME = 100;
/** All that may stand beside a password form that is a page's whole content. */
const LONGEST_CAPTION = 20;
const FEW_LINKS = 3;

/** Unicode classes would say the same, and take each thread far longer to compile. So would ignoring case: texts are lowered. */
const LETTERS = 'a-z\u00c0-\u1fff\u3040-\ud7ff';
const GAP = `[^${LETTERS}]*`;

const anyOf = (...patterns: string[]): string => `(?:${patterns.join('|')})`;
const whole = (pattern: string): RegExp => new RegExp(`^${GAP}${pattern}${GAP}$`);

const SORRY = String.raw`(?:(?:oops|whoops|uh.?oh|sorry|we.re sorry|很?抱歉|[对對]不起|哎呀|糟糕)${GAP}(?:but )?)?`;
const THING = '(?:page|file|article|document|url|resource|content|post|item|product)';
const THING_ZH = '(?:[页頁]面|[网網][页頁]|[内內]容|文章|文件|[资資]源|信息|商品|帖子)';
const MISSING = anyOf(
  String.raw`(?:(?:the|this|that) )?(?:requested )?${THING}(?: (?:that )?you.{0,25}(?:for|requested|reach|access|view))? (?:(?:was |is )?not found|(?:could ?n.?t|cannot|can.?t|could not|can not) be found|(?:does not|doesn.t|no longer) exists?|(?:is )?no longer available)`,
  String.raw`(?:we )?(?:can.?t|cannot|couldn.t|could not) (?:seem to )?find (?:the|this|that) ${THING}.{0,30}`,
  `no such ${THING}`,
  `(?:[您你].{0,6}的|[该該此本])?${THING_ZH}(?:不存在|未找到|找不到|没有?找到|沒有?找到|[已被]+[删刪]除|[丢走]失|不[见見]了).{0,12}`,
  `(?:找不到|未找到|[无無]法找到|[没沒]有?找到).{0,8}${THING_ZH}`,
);
const NOT_FOUND = whole(
  SORRY +
    anyOf(
      String.raw`(?:(?:http )?(?:error )?404${GAP}(?:error|[错錯][误誤])?${GAP})?${anyOf(MISSING, 'not found', 'nothing found')}`,
      '(?:http |error )404',
      '404 ?(?:error|[错錯][误誤]|[页頁]面)',
    ),
);
const SAYS_MISSING = new RegExp(
  `^${SORRY}${MISSING}(?![ ${LETTERS}])|^${SORRY}${MISSING} (?:on this|here|or has)`,
  'm',
);

const LOG_IN = '(?:log|sign)[ -]?(?:in|on)';
const LOGIN = whole(
  anyOf(
    `(?:[${LETTERS}.]+ ){0,3}${LOG_IN}(?: (?:to|with|or|required|page|and)\\b.{0,40})?`,
    '(?:authentication|authori[sz]ation|password) required',
    '.{0,10}登[录錄入陆](?:[页頁]面?|中心|注册|註冊)?',
  ),
);
const PLAIN_LOGIN = whole(
  anyOf(
    `(?:please )?${LOG_IN}(?: required| to .{0,40})?`,
    '(?:authentication|authori[sz]ation) required',
    '(?:用[户戶]|[请請])?登[录錄入]',
  ),
);
const LOGIN_ADDRESS = /\/(?:wp-)?(?:log|sign)[_-]?[io]n(?:\.\w+|\/)?(?:\?|$)/i;
const SAYS_LOG_IN = new RegExp(
  anyOf(
    `(?:must|need to|have to|please) (?:be )?(?:log|sign)(?:ged|ed)?[ -]?in (?:first|(?:or \\w+ )?to (?:view|see|read|access|continue))`,
    '(?:is|are) password.protected',
    '[请請]先?登[录錄入]后?.{0,3}(?:查看|[访訪][问問]|[阅閱][读讀]|[继繼][续續]|[浏瀏][览覽])|登[录錄入][后後](?:才能|才可|方可)(?:查看|[访訪][问問]|[阅閱][读讀]|[继繼][续續]|[浏瀏][览覽])|[请請]先登[录錄入]',
  ),
);

const CHALLENGE = whole(
  anyOf(
    'just a moment|attention required|access denied|pardon our interruption|robot check|one more step|too many requests',
    '(?:security|human|bot|browser) (?:check|verification)|captcha(?: challenge| check)?|are you a (?:robot|human)',
    '(?:安全|人[机機]|[访訪][问問]|滑[动動块])[验驗][证證]|[请請][输輸]入[验驗][证證][码碼]|[访訪][问問](?:受限|被拒[绝絕])',
  ),
);
const SAYS_CHALLENGE = new RegExp(
  anyOf(
    '(?:verify(?:ing)?|confirm|prove|make sure) (?:that )?you(?: are|.re) (?:a |not a )?(?:human|robot|bot)',
    'checking (?:your browser|if the site connection is secure)|enable javascript and cookies to continue',
    'unusual traffic from your|complete the (?:security check|captcha) to|request unsuccessful. incapsula',
    '[请請]完成.{0,6}[验驗][证證]|拖[动動].{0,4}滑[块塊]|[访訪][问問](?:[过過][于於]|太)[频頻]繁|[异異]常(?:流量|[访訪][问問][请請]求)|您是真人',
  ),
);

/** No pattern above matches without one of these. Most pages have none, and are spared all the rest. */
const CUE =
  /found|find|exist|available|such|404|(?:log|sign)(?:g?ed)?[ -]?[io]n|required|protected|moment|denied|pardon|check|step|requests|verif|captcha|human|bot|cookies|traffic|incapsula|[\u3400-\u9fff]/i;

const lengthOf = (text: string): number => text.length + 2 * text.replace(/[^\u3400-\u9fff]+/g, '').length;

function proseIn(text: string): number {
  const lengths = text.split('\n').map(lengthOf);
  return lengths.reduce((sum, length) => sum + (length >= LEAST_PROSE_LINE ? length : 0), 0);
}

/** The parts of the title, as in "Sign in | Example", and last the main heading. */
function namesOf(title: string, heading: string): string[] {
  const parts = title.split(/ [-–—·»›~/] |: |[|｜_]|(?<=[\u3400-\u9fff])[-–—]/);
  return [...parts, heading].map((name) => (name.length < LONGEST_NAME ? name.toLowerCase() : ''));
}

const has = (forms: readonly Form[], wanted: string): boolean =>
  forms.some(({ controls }) => controls.some(({ type }) => type === wanted));

/** Whether a page is an error, a login or a test for robots, in English or Chinese. */
export function barrierOf(page: Page, forms: readonly Form[]): PageKind | undefined {
  const { url, title, text, headings } = page;
  if (text.length > LONGEST_TEXT) return undefined;
  const isBrief = text.length <= BARE_LENGTH;
  const heading = (headings.find(({ level }) => level === 1) ?? (isBrief ? headings[0] : undefined))?.text ?? '';
  const hasPassword = has(forms, 'password');
  if (!hasPassword && !CUE.test(title) && !CUE.test(isBrief ? text : heading)) return undefined;

  const names = namesOf(title, heading);
  const isBare = isBrief && lengthOf(text) <= BARE_LENGTH;
  const isShort = (kind: keyof typeof MOST_PROSE): boolean => proseIn(text) <= MOST_PROSE[kind];
  const isNamed = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  const says = (pattern: RegExp): boolean => isBare && pattern.test(text.toLowerCase()) && isShort('unnamed');

  if (((isNamed(NOT_FOUND) || title === '404') && isShort('soft-404')) || says(SAYS_MISSING)) return 'soft-404';
  if (says(SAYS_LOG_IN) || (isBare && isNamed(PLAIN_LOGIN))) return 'login';
  if (hasPassword) {
    // The heading of a long page may be that of a login box beside its content.
    const isTitled = LOGIN_ADDRESS.test(url) || (isBare ? names : names.slice(0, -1)).some((name) => LOGIN.test(name));
    const outside = forms.reduce((length, form) => length - form.text.length, text.length);
    if ((isTitled && isShort('login')) || (outside <= LONGEST_CAPTION && page.links.length <= FEW_LINKS))
      return 'login';
  }
  if (isNamed(CHALLENGE) && isShort('challenge') && (isBare || SAYS_CHALLENGE.test(text.toLowerCase())))
    return 'challenge';
  // A contact form asks the same of those who write.
  return says(SAYS_CHALLENGE) && !has(forms, 'textarea') ? 'challenge' : undefined;
}
