/** The library's public names: see docs/library.md. */
export { bench, type BenchOptions, type BenchResult } from './jobs/bench.js';
export { classify, type ClassifiedPage, type ClassifyOptions } from './jobs/classify.js';
export { clean, type CleanedPage, type CleanOptions } from './jobs/clean.js';
export { compareSelectors, type CompareSelectorsOptions } from './jobs/compare-selectors.js';
export { crawl, type CrawlOptions, type CrawlProgress, type CrawlResult } from './jobs/crawl.js';
export type { InputResult } from './jobs/each-input.js';
export { evaluate, type EvaluateOptions } from './jobs/evaluate.js';
export { exportPages, formatPages, type ExportFormat, type ExportOptions } from './jobs/export.js';
export { replay, type ReplayOptions, type ReplayResult } from './jobs/replay.js';
export { search, type SearchOptions } from './jobs/search.js';
export { status, type Status } from './jobs/status.js';
export { train, type TrainOptions, type TrainResult } from './jobs/train.js';
export type { Classifier } from './learn/classifier.js';
export type { Evaluation } from './learn/evaluation/evaluate.js';
export { DowserError, UsageError } from './schemas/errors.js';
export type { StageMetrics } from './schemas/metrics.js';
export type { Page } from './schemas/page.js';
export type { Hit, IndexedPage } from './store/search-index.js';
