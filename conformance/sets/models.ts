// Rigged glTF files, drawn as instances and as three's own skinned meshes, by each renderer. It needs Chromium.
import assert from 'node:assert'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { CompareModel } from '../drawing/main.ts'
import { assertAlike, BACKENDS } from '../drawing/verdict.ts'
import { type ConformanceCase, conformanceSet } from '../set.ts'

declare const compareModel: CompareModel

export default conformanceSet({
  source: 'models',
  async cases(path) {
    const [{ SOFTWARE_WEBGPU }, { buildSite }] = await Promise.all([
      import('../../test/support/browser.ts'),
      import('../../test/support/site.ts'),
    ])
    const site = await buildSite(fileURLToPath(new URL('../drawing', import.meta.url)), SOFTWARE_WEBGPU)
    const cases: ConformanceCase[] = []
    try {
      for (const file of readdirSync(path).filter((name) => name.endsWith('.glb'))) {
        for (const backend of BACKENDS) {
          const { page, problems } = await site.open()
          const given = [backend, readFileSync(join(path, file), 'base64')] as const
          for (const [clips, comparison] of await page.evaluate((given) => compareModel(...given), given)) {
            const name = `${file} on ${backend}: ${clips}`
            const run = (): void => {
              assert.deepEqual(problems, [])
              assertAlike(name, comparison)
            }
            cases.push({ name, run })
          }
          await page.close()
        }
      }
    } finally {
      await site.close()
    }
    return cases
  },
})
