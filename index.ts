/** The library's public names: see docs/library.md. */
export { serve, type Console, type ServeOptions } from './console/server.js';
export type { Found as FoundSeed } from './frontier/meta-search/queries.js';
export type { LinkGraph } from './frontier/link-graph.js';
export type { Kit } from './frontier/strategies/catalogue.js';
export type { Candidate, LinkScorer } from './frontier/strategies/link-scorer.js';
export { adopt, type AdoptOptions } from './jobs/adopt.js';
export { bench, type BenchOptions, type BenchResult } from './jobs/bench.js';
export type { PageChange } from './jobs/crawl/change-report.js';
export { classify, type ClassifiedPage, type ClassifyOptions } from './jobs/classify.js';
export { clean, type CleanOptions } from './jobs/clean.js';
export type { CleanedPage } from './jobs/cleaned-page.js';
export type { DeadLetterOptions, ListedLetter } from './jobs/cluster/dead-letters.js';
export { deadLetters, stage } from './jobs/cluster/lazily.js';
export type { ClusterOptions } from './jobs/cluster/options.js';
export type { StageOptions } from './jobs/cluster/stage.js';
export { compare, type CompareOptions, type Comparison } from './jobs/compare.js';
export { compareSelectors, type CompareSelectorsOptions } from './jobs/compare-selectors.js';
export { crawl, type CrawlOptions, type CrawlProgress, type CrawlResult } from './jobs/crawl.js';
export type { InputResult } from './jobs/input/each-input.js';
export { entities, type EntitiesOptions } from './jobs/entities.js';
export type { Completion } from './jobs/entities/completion.js';
export { complete, type CompleteOptions } from './jobs/entities/settle.js';
export { evaluate, type EvaluateOptions } from './jobs/evaluate.js';
export {
  exportEntities,
  exportFile,
  exportPages,
  exportRecords,
  formatPages,
  type ExportedRecord,
  type ExportFileOptions,
  type ExportFormat,
  type ExportOptions,
} from './jobs/export.js';
export { extract, type ExtractedPage, type ExtractOptions } from './jobs/extract.js';
export { findSeeds, type SeedOptions } from './jobs/find-seeds.js';
export { forget, type ForgetOptions } from './jobs/forget.js';
export { saveImages, type ImageOptions, type SavedImage } from './jobs/images.js';
export { exportLabels, type LabelledText } from './jobs/labelling/examples.js';
export { label, type Decision, type LabelOptions } from './jobs/labelling/labels.js';
export { replay, type ReplayOptions, type ReplayResult } from './jobs/replay.js';
export type { Changes } from './jobs/replay/changes.js';
export { search, searchEntities, type EntitySearchOptions, type SearchOptions } from './jobs/search.js';
export { readSettings } from './jobs/settings/file.js';
export { simulate, type Harvest, type SimulateOptions, type Simulation } from './jobs/simulate.js';
export { status, type Status } from './jobs/status.js';
export { train, type TrainOptions, type TrainResult } from './jobs/train.js';
export { trust, type TrustOptions } from './jobs/trust.js';
export { why, type Why } from './jobs/why.js';
export { wrappers, type WrappersOptions } from './jobs/wrappers.js';
export type { Classifier } from './learn/classifier.js';
export type { SelectorResult } from './learn/evaluation/compare-selectors.js';
export type { Evaluation } from './learn/evaluation/evaluate.js';
export type { FilterExample } from './learn/word-filter.js';
export type { Amendment, JudgedPage, PageStage } from './page/amendment.js';
export { toMarkdown } from './page/markdown.js';
export type { Wrapper } from './page/records/wrapper.js';
export type { Fields } from './schemas/document.js';
export type { Entity, Fact, Mention } from './schemas/entities.js';
export { DowserError, UsageError } from './schemas/errors.js';
export type { Forgotten } from './schemas/forgotten.js';
export type { StageMetrics } from './schemas/metrics.js';
export { pageWith, type Heading, type Image, type Link, type Page } from './schemas/page.js';
export type { DataRecord, Marks } from './schemas/records.js';
export type { Ending } from './store/last-run.js';
export type { EntityHit, ExportedPage, Hit, IndexedPage } from './store/search-index.js';
