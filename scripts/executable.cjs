#!/usr/bin/env node
// The `dowser` command, as dist/cli/main.js. It is CommonJS so that it runs before Node's loader starts the thread pool.

// Names are looked up on half of the pool, so with the usual 4 threads two dead name servers would stall a crawl.
process.env.UV_THREADPOOL_SIZE ??= '64';

// From Node 22, compiled code is kept for the next run, if that folder can be written. Threads find it by the variable.
process.env.NODE_COMPILE_CACHE ??= `${__dirname}/../compile-cache`;
process.getBuiltinModule('node:module').enableCompileCache?.();

import('../command-line.js');
