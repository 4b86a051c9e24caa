import { guardedConnector } from '../../web/address-guard.js';
import type { ByteBudget } from '../../web/byte-budget.js';
import { HttpClient } from '../../web/http-client.js';
import { guardedProxy } from '../../web/proxy.js';
import { credentialsOf, proxyUrlOf } from '../settings/access.js';
import type { FetchOptions } from '../settings/fetch-options.js';

/** A client with the user's address guard, proxy, credentials and contact. It keeps no delays and reads no robots.txt. */
export async function openClient(
  options: FetchOptions,
  isSeedHost: (host: string) => boolean,
  budget?: ByteBudget,
): Promise<HttpClient> {
  const guard = { isSeedHost, allowNet: [options.allowNet ?? []].flat(), resolve: options.resolve };
  const proxyUrl = proxyUrlOf(options);
  return new HttpClient({
    connect: options.connect ?? guardedConnector(guard),
    proxy: proxyUrl === undefined ? undefined : guardedProxy(proxyUrl, guard),
    credentials: await credentialsOf(options),
    budget,
    contact: options.contact,
    timeoutMs: options.timeout && options.timeout * 1000,
  });
}
