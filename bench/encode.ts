// Times encoding on one CPU thread: npx tsx bench/encode.ts
import { openEncoder, REPLICATED_SOFTMAX } from '../learn/network/index.js';
import { PRESETS } from '../learn/presets.js';
import { encodingRate, paperNetwork, randomNetwork, randomPages } from './encode-workload.js';

const { hiddenUnits, pageLength } = REPLICATED_SOFTMAX;
const networks = {
  default: randomNetwork([PRESETS.default.vocabulary.visible, hiddenUnits], { kind: 'scaled', sum: pageLength }),
  paper: paperNetwork(),
};

for (const [name, network] of Object.entries(networks)) {
  const encoder = await openEncoder(network, 'cpu');
  const pages = randomPages(2048, network.layers[0].inputs);
  for (const batchSize of [1, 16, 128]) {
    const rate = Math.round(await encodingRate(encoder, pages, batchSize, 1));
    console.log(`${name}, batches of ${batchSize}: ${rate.toLocaleString('en')} pages a second`);
  }
}
