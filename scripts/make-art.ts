// Writes the gallery's rigged figure and sprite sheet: node scripts/bootstrap.mjs scripts/make-art.ts
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js'
import { encodePng } from '../packages/cli/src/drawing/png.ts'
import { createClips } from './art/clips.ts'
import { createFigure, createRoughFigure } from './art/figure.ts'
import { paintSheet } from './art/sprites.ts'
import { root } from './checkout.ts'

/** As much of the browser's class as the exporter uses. */
class FileReader {
  result: ArrayBuffer | undefined
  onloadend: (() => void) | undefined

  async readAsArrayBuffer(blob: Blob): Promise<void> {
    this.result = await blob.arrayBuffer()
    this.onloadend?.()
  }
}
Object.assign(globalThis, { FileReader })

const folder = join(root, 'demos/gallery/art')
const figure = await new GLTFExporter().parseAsync(createFigure(), { binary: true, animations: createClips() })
writeFileSync(join(folder, 'figure.glb'), new Uint8Array(figure as ArrayBuffer))
const rough = await new GLTFExporter().parseAsync(createRoughFigure(), { binary: true })
writeFileSync(join(folder, 'rough.glb'), new Uint8Array(rough as ArrayBuffer))
const { width, height, pixels } = paintSheet()
writeFileSync(join(folder, 'sprites.png'), encodePng(width, height, pixels, 4))
