import { defaultClientConditions, defineConfig } from 'vite'

/** Cross-origin isolation, which threads need. The gallery works without it too. */
const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' }

export default defineConfig({
  root: import.meta.dirname,
  base: './',
  cacheDir: '../../node_modules/.vite-gallery',
  resolve: { conditions: ['murmura-source', ...defaultClientConditions] },
  server: { headers },
  preview: { headers },
  // Rapier is one module of 4 MB, which only the demos that use it load.
  build: { outDir: '../../out/gallery', emptyOutDir: true, chunkSizeWarningLimit: 5000 },
})
