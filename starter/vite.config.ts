import { defineConfig } from 'vite'

// A world can use threads only on a page that is served with these.
const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' }

const packages = [
  'fsm',
  'behavior-tree',
  'logic-bricks',
  'logic-nodes',
  'trajectory',
  'bullets',
  'crowd',
  'physics',
  'animation',
  'compile',
  'kit',
]

export default defineConfig({
  base: './',
  server: { headers },
  // vite reloads the page, and so loses the world, when an edit imports a package that it has not prepared.
  optimizeDeps: { include: packages.map((name) => `murmura/${name}`) },
  // three.js alone is over the default limit.
  build: { chunkSizeWarningLimit: 1500 },
})
