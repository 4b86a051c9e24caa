// What is used of the GPU's two packages. Only those who want them install them, so the compiler cannot count on them.
declare module 'webgpu' {
  export function create(options: string[]): GPU;
}

declare module 'gpu.js' {
  const gpuJs: object;
  export default gpuJs;
}
