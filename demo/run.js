// The main job on the demo site: train, crawl, search. It leaves the crawl in demo/out, to try other commands on.
// With --cluster, it runs on the servers that `npm run services` starts. Another Kafka and Elasticsearch may follow it.
import { mkdirSync, rmSync } from 'node:fs';
import { dowser } from './command.js';
import { serveSite } from './site.js';

const [flag, kafka = '127.0.0.1:9092', index = 'http://127.0.0.1:9200'] = process.argv.slice(2);
const servers = flag === '--cluster' ? ['--kafka', kafka, '--index', index] : [];
const [model, dir] = ['demo/out/diving.model', 'demo/out/crawl'];

rmSync('demo/out', { recursive: true, force: true });
mkdirSync('demo/out');
const site = await serveSite();
await dowser('train', 'demo/examples.tsv', '--out', model);
await dowser('crawl', site.url, '--dir', dir, '--model', model, '--delay', '0.05', ...servers);
site.close();
await dowser('search', 'decompression sickness', '--dir', dir);
await dowser('search', '减压病', '--dir', dir);
if (servers.length > 0) await dowser('status', '--dir', dir);
