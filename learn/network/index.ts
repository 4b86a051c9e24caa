export { classProbabilities, trainClassificationRbm, type ClassificationRbm } from './classification-rbm.js';
export { phase, type Training } from './descent.js';
export { openEncoder, type Encoder } from './encoder.js';
export { fineTune, type FineTuning } from './fine-tune.js';
export { NO_NETWORK, type Network } from './network.js';
export { PAPER, PAPER_LAYERS, PAPER_WORDS } from './paper.js';
export { REPLICATED_SOFTMAX, trainReplicatedSoftmax } from './replicated-softmax.js';
export { pretrainStack } from './stack.js';
