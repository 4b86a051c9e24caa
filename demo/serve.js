// Serves the demo site until Ctrl-C, for docs/first-crawl.md.
import { serveSite } from './site.js';

const { url } = await serveSite(Number(process.argv[2] ?? 8800));
console.log(`The demo site is at ${url}`);
