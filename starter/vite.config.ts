import { defineConfig } from 'vite'

// A world can use threads only on a page that is served with these.
const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' }

export default defineConfig({
  base: './',
  server: { headers },
  // three.js alone is over the default limit.
  build: { chunkSizeWarningLimit: 1500 },
})
