import assert from 'node:assert/strict';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { replay } from 'dowser';
import { crawled, everythingIn, named, rowsOf } from '../support/crawls.js';
import { html, redirect, serve } from '../support/site.js';

const TEXT = 'The penguin stands on the ice, and looks out over the sea, from which it takes all of its food. '.repeat(
  2,
);
const shell = (script, head = '') =>
  `<!doctype html><title>App</title>${head}<div id="root"></div><script type="module">const root = document.getElementById('root'); ${script}</script>`;
const sending = (type, body, headers) => (_, response) =>
  response.writeHead(200, { 'content-type': type, ...headers }).end(body);
/** Script that shows what each of some requests gave. */
const showing = (requests) =>
  `root.textContent = ${JSON.stringify(TEXT)} + await Promise.all([${requests}].map((asked) => asked.then((answer) => answer.text(), () => 'refused')));`;

describe('script-built pages', () => {
  it('are rendered only where the plain fetch is empty, and replay without a browser', async () => {
    const site = await serve({
      '/': html('Home', 'bread', ['/app', '/second', '/shadow', '/leaves']) + '<script src="/unused.js"></script>',
      '/app': shell('', '<script defer src="/app.js"></script><link rel="stylesheet" href="/app.css">'),
      '/second': shell('', '<script defer src="/app.js"></script>'),
      '/app.js': sending(
        'text/javascript',
        `fetch('/moved').then((answer) => answer.json()).then(({ text }) => { root.innerHTML = text + '<img src="/i.png"><a href="/found">on</a>'; })`,
      ),
      '/moved': redirect('/data'),
      '/data': sending('application/json', JSON.stringify({ text: `${TEXT}企鹅` })),
      '/shadow': shell(`root.attachShadow({ mode: 'open' }).innerHTML = '<p>${TEXT}</p>'`),
      '/leaves': shell(`location.href = '/elsewhere'`),
      '/found': html('Found', 'penguin'),
      '/elsewhere': html('Elsewhere', 'penguin'),
    });
    const { dir, rows, fetched } = await crawled(site.url);
    const outcomes = ['/app', '/second', '/shadow', '/found', '/elsewhere'].map((path) => rows[path]?.outcome);
    assert.deepEqual([outcomes, rows['/leaves'].outcome, fetched], [Array(5).fill('relevant'), 'redirected', 7]);
    assert.match(rows['/app'].text, /企鹅/);
    assert.deepEqual(
      site.paths().filter((path) => /unused|css|png/.test(path)),
      [],
    );
    assert.ok(site.log.every(({ headers }) => headers['user-agent'].startsWith('Dowser/')));

    site.log.length = 0;
    await replay({ sources: dir, about: 'penguin ice sea', adopt: true });
    assert.deepEqual([(await rowsOf(dir))['/app'].text, site.log], [rows['/app'].text, []]);
    await crawled([], { dir });
    assert.deepEqual(site.log, []);
  });

  it('reach nothing but through robots.txt, the address guard and the delay', async () => {
    const reached = [];
    const tcp = createServer((socket) => reached.push('tcp') && socket.destroy()).listen(0, '127.0.0.1');
    const udp = createSocket('udp4').on('message', () => reached.push('udp'));
    await Promise.all([once(tcp, 'listening'), once(udp.bind(0, '127.0.0.1'), 'listening')]);
    const [inner, innerUdp] = [tcp, udp].map((server) => `127.0.0.1:${server.address().port}`);
    const escapes = `fetch('http://${inner}/'); new WebSocket('ws://${inner}/'); new WebSocket('ws://' + location.host + '/socket'); new EventSource('/secret');`;
    const hints = ['prefetch', 'preconnect', 'prerender', 'preload" as="fetch', 'stylesheet', 'icon']
      .map((rel) => `<link rel="${rel}" href="http://${inner}/"><link rel="${rel}" href="/secret">`)
      .join('');
    const script = `${escapes}
      new Worker('/worker.js'); new SharedWorker('/worker.js'); navigator.serviceWorker?.register('/worker.js');
      new Worker(URL.createObjectURL(new Blob([${JSON.stringify(escapes)}])));
      new SharedWorker(URL.createObjectURL(new Blob([${JSON.stringify(escapes)}])));
      navigator.sendBeacon('http://${inner}/'); open('http://${inner}/'); open('/secret');
      document.body.append(Object.assign(document.createElement('iframe'), { src: 'http://${inner}/' }));
      const peer = new RTCPeerConnection({ iceServers: [{ urls: ['stun:${innerUdp}', 'turn:${innerUdp}', 'turn:${inner}?transport=tcp'], username: 'a', credential: 'b' }] });
      peer.createDataChannel('x'); await peer.setLocalDescription();
      ${showing(`fetch('/open'), fetch('/secret'), fetch('/to-secret'), fetch('/to-inner'), fetch('/buy', { method: 'POST' }), fetch('/denied')`)}`;
    const site = await serve({
      '/robots.txt': 'User-agent: *\nDisallow: /secret',
      '/app': shell(script, `${hints}<script type="speculationrules">{"prefetch":[{"urls":["/secret"]}]}</script>`),
      '/worker.js': sending('text/javascript', escapes),
      '/open': 'open',
      '/to-secret': redirect('/secret'),
      '/to-inner': redirect(`http://${inner}/`),
    });
    const { rows } = await crawled(`${named('own.test', site)}/app`, {
      allowNet: [],
      delay: 0.2,
      denyPattern: 'denied',
    });
    tcp.close();
    udp.close();
    assert.match(rows['/app'].text, /open(,refused){5}$/);
    assert.deepEqual([reached, site.paths().filter((path) => /^\/(secret|buy|socket|denied)/.test(path))], [[], []]);
    assert.ok(site.log.slice(1).every(({ at }, before) => at - site.log[before].at >= 200));
  });

  it("use their own site's credentials and may post to it if it is named, but not another's", async () => {
    const whoAmI = (request, response) =>
      sending('text/plain', request.headers.authorization ? 'known' : 'stranger', {
        'access-control-allow-origin': '*',
      })(request, response);
    const other = await serve({ '/who': whoAmI, '/private': 'private' });
    const otherUrl = named('other.test', other);
    const site = await serve({
      '/app': shell(
        showing(
          `fetch('/who'), fetch('/query', { method: 'POST', body: 'asked' }), fetch('${otherUrl}/who'), fetch('${otherUrl}/private'), fetch('/launder')`,
        ),
      ),
      '/who': whoAmI,
      '/query': (request, response) => request.pipe(response),
      '/launder': redirect(`${otherUrl}/private`),
    });
    const auth = ['http://own.test=ann:first-secret', 'http://other.test=ann:second-secret'];
    const { rows, dir } = await crawled(`${named('own.test', site)}/app`, { auth, postTo: 'own.test' });
    assert.match(rows['/app'].text, /known,asked,stranger,refused,refused$/);
    assert.ok(!everythingIn(dir).includes('first-secret'));
  });

  it('are stopped at their limits, and the others are still built', async () => {
    const site = await serve((path) =>
      path.startsWith('/item')
        ? 'item'
        : {
            '/spins': shell('for (;;);'),
            '/floods': shell(`for (let at = 0; at < 300; at++) fetch('/item' + at); root.textContent = '${TEXT}';`),
            '/hoards': shell('for (const all = []; ; ) all.push(new Array(1e6).fill(1.5));'),
            '/fine': shell(`root.textContent = '${TEXT}'`),
          }[path],
    );
    const { rows } = await crawled(
      ['/spins', '/hoards', '/floods', '/fine'].map((path) => site.url + path),
      { timeout: 8 },
    );
    assert.deepEqual(
      ['/spins', '/hoards', '/floods', '/fine'].map((path) => rows[path].outcome),
      ['render-failed', 'render-failed', 'relevant', 'relevant'],
    );
    assert.equal(site.paths().filter((path) => path.startsWith('/item')).length, 100);
  });

  it('say that there is no browser, and are built by the next run that has one', async () => {
    const site = await serve({ '/app': shell(`root.textContent = '${TEXT}'`) });
    assert.equal((await crawled(`${site.url}/app`, { render: false })).rows['/app'].outcome, 'shell');
    const { dir, rows } = await crawled(`${site.url}/app`, { browser: '/no/such/chromium' });
    assert.deepEqual(
      [rows['/app'].outcome, rows['/app'].detail],
      ['no-browser', 'there is no browser at /no/such/chromium'],
    );
    assert.equal((await crawled([], { dir })).rows['/app'].outcome, 'relevant');
  });
});
