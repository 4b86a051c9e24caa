// The CPU back end's kernels. learn/compute/cpu.ts lays out the memory: a matrix has a multiple of 4 rows, a row a
// multiple of 8 floats, and every stride and length here is in bytes.

export { addProduct } from './matrix/product';
export { addSparseProduct, addSparseOuterProduct, weigh } from './matrix/sparse';
export { activate, backpropagate, descend, repeat, sample, softmax, subtract } from './matrix/elements';

export const heapBase = __heap_base;
