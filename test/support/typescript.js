// Lets Node run the TypeScript sources. Unlike `--import=tsx`, this reaches worker threads on Node 20 too.
import { register } from 'tsx/esm/api';

register();
