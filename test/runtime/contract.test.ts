import { runtimeContract } from './contract.js';

describe('a crawl on the embedded runtime', () => runtimeContract(() => ({})));
