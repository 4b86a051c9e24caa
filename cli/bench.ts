import { Command } from 'commander';
import type { BenchOptions, BenchResult, Throughput } from '../jobs/bench.js';
import { flag, integerIn } from './options.js';
import { count, formatTable, print, printJsonLines } from './output.js';
import { withProgress } from './progress.js';

const sharing = (alone: number, withTwo?: number): string[] =>
  withTwo ? [count(withTwo), (withTwo / alone).toFixed(2)] : ['', ''];

function formatResult({ pages, bytes, cores, stages, topology, bottleneck }: BenchResult): string {
  const isOnKafka = stages.some(({ withTwoWorkers }) => withTwoWorkers);
  const row = (name: string, { pagesPerSecond, bytesPerSecond, withTwoWorkers }: Throughput): string[] => [
    name,
    count(pagesPerSecond),
    (bytesPerSecond / 1e6).toFixed(1),
    (1000 / pagesPerSecond).toFixed(3),
    ...(isOnKafka ? sharing(pagesPerSecond, withTwoWorkers) : []),
  ];
  return [
    `${count(pages)} pages, ${(bytes / 1e6).toFixed(1)} MB. Each stage ran by itself ${isOnKafka ? 'over Kafka' : 'on one thread'}, and the whole on ${cores} cores.\n`,
    formatTable([
      ['stage', 'pages/s', 'MB/s', 'ms a page', ...(isOnKafka ? ['2 workers', 'gain'] : [])],
      ...stages.map((stage) => row(stage.stage, stage)),
      row('whole topology', topology),
    ]),
    `The bottleneck is ${bottleneck}.\n`,
  ].join('\n');
}

export const benchCommand = new Command('bench')
  .description("measure each stage's throughput, and the whole topology's")
  .argument('[input...]', "WARC files or crawls' folders (default: generated pages)")
  .option('--max-pages <n>', 'the most pages to use (default: 4000)', integerIn(1, 100_000))
  .option('--model <file>', 'the model to run (default: one trained on the pages)')
  .option('--kafka <brokers>', 'measure over this Kafka, with one worker and with two')
  .option('--index <url>', 'with --kafka: index into this Elasticsearch')
  .option('--latency <ms>', "how long the benchmark's server waits before each answer", integerIn(0, 10_000))
  .addOption(flag('threads'))
  .addOption(flag('device'))
  .option('--json', 'print JSON')
  .action(async (inputs: string[], options: BenchOptions & { json?: boolean }) => {
    const { bench } = await import('../jobs/bench.js');
    const result = await withProgress((progress) =>
      bench({ ...options, inputs, onProgress: (doing) => progress.say(`${doing}…`) }),
    );
    await (options.json ? printJsonLines([result]) : print(formatResult(result)));
  });
