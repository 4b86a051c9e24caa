import { readManifest } from '../../store/folder.js';
import type { Controls } from './controls.js';

export async function controlsOf(dir: string): Promise<Controls> {
  if (readManifest(dir).cluster) return (await import('../cluster/controls.js')).clusterControls(dir);
  return (await import('./folder-controls.js')).folderControls(dir);
}

export async function withControls<T>(dir: string, job: (controls: Controls) => Promise<T>): Promise<T> {
  const controls = await controlsOf(dir);
  try {
    return await job(controls);
  } finally {
    await controls.close();
  }
}
