import { runtimeContract } from '../runtime/contract.js';

describe('a crawl on the embedded runtime', () => runtimeContract(() => ({})));
