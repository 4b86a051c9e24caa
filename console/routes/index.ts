import { CRAWL_ROUTES } from './crawl.js';
import { LABEL_ROUTES } from './labels.js';
import { MODEL_ROUTES } from './models.js';
import { PAGE_ROUTES } from './pages.js';
import { SEARCH_ROUTES } from './search.js';
import { TASK_ROUTES } from './tasks.js';

export const ROUTES = {
  ...CRAWL_ROUTES,
  ...TASK_ROUTES,
  ...SEARCH_ROUTES,
  ...PAGE_ROUTES,
  ...LABEL_ROUTES,
  ...MODEL_ROUTES,
};
