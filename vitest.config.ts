import { defineConfig } from 'vitest/config'

const IGNORED = ['**/node_modules/**', 'dist/**']
const INSPECTOR = 'test/inspector/*.test.ts'

export default defineConfig({
  ssr: { resolve: { conditions: ['murmura-source'] } },
  test: {
    // The default leaves a core idle, which is half of a small machine.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'main', include: ['**/test/**/*.test.ts'], exclude: [...IGNORED, INSPECTOR] } },
      // A project of their own, so that only a run with these tests in it builds their pages.
      {
        extends: true,
        test: { name: 'inspector', include: [INSPECTOR], globalSetup: 'test/inspector/support/setup.ts' },
      },
    ],
  },
})
