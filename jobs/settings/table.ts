/** Every setting of a crawl. Each command's help loads this, so it imports nothing large. */
import { isScorerModule, STRATEGY_NAMES } from '../../frontier/strategies/names.js';
import { SELECTORS } from '../../learn/features/selection.js';
import { choice, decimal, FILE, seconds, SIZE, SWITCH, text, textOrNumber, whole, type Kind } from './kinds.js';
import { crawlWide } from './setting.js';

const BUILT_IN = choice('name', STRATEGY_NAMES);
const STRATEGY: Kind<string> = {
  ...BUILT_IN,
  expected: `${BUILT_IN.expected}, or your own scorer (.mjs)`,
  path: 'perhaps',
  isBounded: false,
  schema: { anyOf: [BUILT_IN.schema, { type: 'string', pattern: '\\.[cm]?[jt]s$' }] },
  read: (typed) => (isScorerModule(typed) ? typed : BUILT_IN.read(typed)),
};

export const START = {
  seeds: { kind: text('seed', 'perhaps'), many: true, help: 'an address to start from, or a file of them' },
  dir: { kind: text('dir', 'written'), help: "the crawl's folder" },
} as const;

export const TOPIC = {
  about: { kind: text('text'), many: true, help: 'the subject in words, one description a language' },
  model: { kind: FILE, help: 'a model from "dowser train", or your own classifier (.mjs)' },
  topic: { kind: text('label'), many: true, help: 'a label that counts as relevant; without any, all but "other" do' },
  minRelevance: { kind: decimal('p', 0, 1), default: 0.5, help: 'the least relevance of a relevant page' },
  refine: {
    kind: SWITCH,
    default: true,
    remembered: true,
    help: 'refine a model made from a description on the pages',
  },
} as const;

export const LIMITS = crawlWide({
  maxPages: { kind: whole(1), default: 10_000, help: 'the most pages in the whole crawl, over all its runs' },
  maxRelevant: { kind: whole(1), help: 'stop at this many relevant pages, over all runs' },
  maxBytes: { kind: SIZE, help: 'stop at this many bytes fetched, over all runs: 500MB, 2GB' },
  maxTime: { kind: seconds(0.01), help: 'stop this run after so long: 90s, 30m, 2h' },
});

export const FETCHING = crawlWide({
  delay: { kind: seconds(0, 86_400), default: 1, help: 'the least time between two requests to one host' },
  concurrency: { kind: whole(1, 10_000), default: 64, help: 'the most requests in flight' },
  timeout: { kind: seconds(0.01, 3600), default: 30, help: 'how long a server may stay silent' },
  allowNet: { kind: text('cidr'), many: true, help: 'a private network that links may lead into' },
  contact: { kind: text('address'), help: "a URL or mail address at which a site's owner can reach you" },
  render: { kind: SWITCH, default: true, help: 'start a browser for pages that come as empty shells' },
  watch: { kind: SWITCH, help: 'go on revisiting pages, each as often as it changes, and report the changes' },
  refresh: { kind: SWITCH, remembered: false, help: 'revisit every page once, and report the changes' },
  revisitMin: { kind: seconds(0.01), default: 900, help: 'the least time between visits to a watched page' },
  revisitMax: { kind: seconds(0.01), default: 2_592_000, help: 'the most time between visits to a watched page' },
});

/** These may hold secrets, or mean something on one machine alone. They are never stored, shared or quoted. */
export const PRIVATE = {
  auth: { kind: text('site=user:password'), many: true, help: 'basic authentication for a site' },
  header: { kind: text('site=name:value'), many: true, help: 'a header for a site' },
  cookie: { kind: text('site=name=value'), many: true, help: 'a cookie for a site' },
  cookies: { kind: FILE, help: "a browser's cookies, as cookies.txt or JSON" },
  proxy: { kind: text('url'), env: 'DOWSER_PROXY', help: 'an http, https or socks5 proxy for every request' },
  browser: { kind: text('path', 'perhaps'), env: 'DOWSER_BROWSER', help: 'Chromium or Chrome, for script-built pages' },
  engine: {
    kind: text('engine'),
    many: true,
    help: 'a search engine to take seeds from: searxng:URL, opensearch:URL, or a URL with {searchTerms}',
  },
} as const;

export const STEERING = crawlWide({
  strategy: { kind: STRATEGY, remembered: false, help: `how links are chosen: ${STRATEGY.expected}` },
  tunnelDepth: {
    kind: whole(0),
    help: 'the most off-topic pages in a row to go through (tunnelling: 12; others: any)',
  },
  levels: {
    kind: textOrNumber('[domain=]n'),
    many: true,
    default: '4',
    help: 'how many levels a site has, for the levels strategy',
  },
  learnFrom: {
    kind: text('input', 'read'),
    many: true,
    remembered: false,
    shared: false,
    help: 'an earlier crawl, a WARC file or linked examples to learn from first',
  },
  forms: { kind: SWITCH, default: true, help: 'submit search forms' },
  postTo: { kind: text('domain'), many: true, help: 'a site whose search forms may be submitted by POST' },
  sitemaps: { kind: SWITCH, default: true, help: 'look for sitemaps and feeds' },
  images: { kind: SWITCH, help: "fetch each relevant page's images" },
});

export const SCOPE = crawlWide({
  sameSite: { kind: SWITCH, help: "stay on the seeds' sites" },
  allowDomain: { kind: text('domain'), many: true, help: 'stay on this domain and its subdomains' },
  denyDomain: { kind: text('domain'), many: true, help: 'keep off this domain and its subdomains' },
  allowPattern: { kind: text('regex'), many: true, help: 'follow only addresses that match' },
  denyPattern: { kind: text('regex'), many: true, help: 'fetch no address that matches' },
  maxDepth: { kind: whole(0), help: 'the most links between a seed and a page' },
  maxPagesPerHost: { kind: whole(1), help: 'the most pages from one host, over all runs' },
  scope: { kind: SWITCH, default: true, shared: false, help: 'keep to the scope rules that the crawl remembers' },
});

export const EXTRACTION = {
  extract: { kind: SWITCH, help: 'extract the records of relevant pages' },
  words: {
    kind: text('words', 'perhaps'),
    many: true,
    help: "the domain's words, or a file of them: values that have none are pruned",
  },
  filter: { kind: text('examples', 'read'), help: 'train a filter on a table of wanted and unwanted records' },
  filterSelector: {
    kind: choice('name', SELECTORS),
    default: 'chi-square',
    help: "how the filter's words are selected",
  },
  allRegions: { kind: SWITCH, help: "take every repeated region, not only the page's list" },
  correct: { kind: FILE, many: true, help: 'a corrected wrapper, which comes before the learned one' },
  entities: { kind: FILE, help: 'find the entities that this file declares; or a model from "dowser entities --out"' },
} as const;

export const RUNNING = {
  addStage: {
    kind: FILE,
    many: true,
    off: "go on without the crawl's own stages",
    help: 'pass each judged page through a module of your own',
  },
  index: { kind: text('url'), help: 'keep the index on this Elasticsearch server, and not in the folder' },
  threads: { kind: whole(1, 256), remembered: true, help: 'the most threads that read pages (default: one a core)' },
  device: {
    kind: choice('device', ['auto', 'cpu', 'gpu']),
    default: 'auto',
    remembered: true,
    help: 'where the network runs: auto, cpu or gpu',
  },
} as const;

export const CLUSTER = {
  kafka: { kind: text('brokers'), many: true, help: 'the Kafka that the crawl is on, as host:port,host:port' },
  name: { kind: text('name'), help: "the crawl's name on Kafka" },
  metrics: {
    kind: textOrNumber('address'),
    remembered: true,
    help: 'serve /metrics and /health at PORT or HOST:PORT (default: a free port)',
  },
  stages: {
    kind: text('names'),
    many: true,
    default: 'all',
    remembered: true,
    help: 'the stages to run in this process, "all" or "none"',
  },
  partitions: { kind: whole(1), default: 12, help: 'the most processes that can share a stage' },
  pin: { kind: text('site=group'), many: true, help: 'leave a site to a named group of fetchers' },
  ...crawlWide({ maxLag: { kind: whole(1), default: 20_000, help: 'hold fetching while the stages lag by more' } }),
} as const;

/** The `crawl` command acts on these itself, and the function of that name does not. */
export const SHOWING = {
  json: { kind: SWITCH, help: 'print the result as JSON' },
  serve: { kind: SWITCH, help: 'serve the console while the crawl runs, and afterwards until Ctrl-C' },
  port: { kind: whole(0, 65_535), default: 7700, help: "the console's port" },
  host: { kind: text('address'), default: '127.0.0.1', help: 'where it listens; any but loopback needs DOWSER_TOKEN' },
  allowHost: { kind: text('name'), many: true, help: "a further name by which it is reached, such as a proxy's" },
} as const;
