import { Command } from 'commander';
import type { ImageOptions } from '../jobs/images.js';
import { dirOption } from './options.js';
import { printJsonLines } from './output.js';

export const imagesCommand = new Command('images')
  .description('save the images that "crawl --images" fetched as files')
  .addOption(dirOption())
  .requiredOption('--out <folder>', 'where to write them')
  .action(async (options: ImageOptions) => {
    const { saveImages } = await import('../jobs/images.js');
    let saved = 0;
    for await (const image of saveImages({ ...options, warn: console.error })) {
      await printJsonLines([image]);
      saved++;
    }
    if (saved === 0) console.error(`${options.dir} holds no images. A crawl fetches them when it is given --images.`);
  });
