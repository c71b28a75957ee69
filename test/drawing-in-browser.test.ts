import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { assertAlike, BACKENDS } from '../conformance/drawing/verdict.ts'
import { noBrowser, SOFTWARE_WEBGPU } from './support/browser.ts'
import { buildSite, type Site } from './support/site.ts'

declare const compare: any

const EVERYWHERE = ['skinnedPoses', 'normalMap', 'layeredSprites', 'ownShader', 'dotsAndBars']
const BY_RENDERER = [
  'bareModel',
  'packedSprites',
  'crossFade',
  'materialsByGroup',
  'laterEdits',
  'overrideMaterial',
  'glass',
  'denseCrowd',
]
const SUBJECTS = {
  WebGLRenderer: [...EVERYWHERE, ...BY_RENDERER, 'hook', 'objectSpaceNormalMap'],
  WebGPU: [...EVERYWHERE, ...BY_RENDERER],
  'WebGPURenderer on WebGL': EVERYWHERE,
}

/** A fade blends matrices where three's mixer blends rotations, and our dots have smooth edges. */
const LOOSER = { crossFade: 0.05, dotsAndBars: 0.06 }

describe.skipIf(noBrowser)('in Chromium', { timeout: 120_000 }, () => {
  let site: Site
  let page: Page
  let problems: string[]
  beforeAll(async () => {
    site = await buildSite(join(import.meta.dirname, 'fixtures/drawing-page'), SOFTWARE_WEBGPU)
    ;({ page, problems } = await site.open('', { viewport: { width: 64, height: 64 } }))
  }, 120_000)
  afterAll(() => site.close())
  afterEach(() => expect(problems.splice(0)).toEqual([]))

  describe.each(BACKENDS)('%s', (backend) => {
    test.each(SUBJECTS[backend])('draws %s as it does plain objects', async (name) => {
      assertAlike(
        `${name} on ${backend}`,
        await page.evaluate((given) => compare(...given), [backend, name]),
        LOOSER[name],
      )
    })
  })

  test('a stage plays on WebGPU, with its debug layers', async () => {
    expect(await page.evaluate('stage()')).toEqual({ colors: ['r', 'b'], isWebGPU: true, left: 0 })
  })

  test('a view under the other renderer says which to import', async () => {
    expect(await page.evaluate('mismatches()')).toEqual([
      expect.stringContaining('"murmura/render/webgpu"'),
      expect.stringContaining('"murmura/render"'),
    ])
  })
})
