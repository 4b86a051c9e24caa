// Imports an entry of the package, cleans a page if it is dowser/clean, and prints the files that V8 has compiled.
import { Session } from 'node:inspector';

const { clean } = await import(process.argv[2]);
if (process.argv[2] === 'dowser/clean')
  await clean([{ body: '<title>企鹅</title><p>企鹅在冰上。' }], { markdown: true, xhtml: true }).next();

const files = [];
const session = new Session();
session.connect();
session.on('Debugger.scriptParsed', ({ params }) => files.push(params.url));
session.post('Debugger.enable');
console.log(JSON.stringify(files.filter((url) => /^(file:|\/)/.test(url) && url !== import.meta.url)));
