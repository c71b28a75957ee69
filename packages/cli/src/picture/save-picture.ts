import { type DebugLayer, MurmuraError, type ScenarioView, type World } from '@murmura/ecs-core'
import { checkChoice, checkNumber, checkOptions, show, suggest } from '@murmura/ecs-core/base'
import { kitOf, originOf } from '@murmura/ecs-core/kit'
import { vec3 } from 'gl-matrix'
import { mix, THEME } from '../drawing/colors.ts'
import { checkImageSize } from '../drawing/image-size.ts'
import { textWidth } from '../drawing/text.ts'
import { checkWritable, writeAtomically } from '../io/files.ts'
import { formatNumber } from '../io/format.ts'
import { tickLabel } from '../plot/scale.ts'
import { type Callout, drawCallouts } from './callouts.ts'
import { DepthRaster } from './depth-raster.ts'
import { drawScene } from './draw-scene.ts'
import { chooseLens } from './framing.ts'
import type { Lens } from './lens.ts'
import { Scene } from './scene.ts'

/** Options of `savePicture`. */
export interface PictureOptions {
  /** What to show when the world has no camera. Default: everything. */
  readonly view?: ScenarioView
  /** The names of debug layers to draw besides those that are always shown. */
  readonly layers?: readonly string[]
  /** The start of the caption. */
  readonly title?: string
  /** In pixels. By default the picture has the shape of the view, 1600 on its longer side, above the caption. */
  readonly width?: number
  /** In pixels. */
  readonly height?: number
}

const CAPTION_HEIGHT = 44
const LEGEND_HEIGHT = 30
const MARGIN = 20

/** The first of 1, 2 and 5 times a power of ten that is 60 pixels long. */
function gridStep({ zoom }: Lens): number {
  const power = 10 ** Math.floor(Math.log10(60 / zoom))
  return power * ([1, 2, 5].find((factor) => factor * power >= 60 / zoom) ?? 10)
}

function drawGrid(canvas: DepthRaster, lens: Lens): void {
  const { eye, right, up } = lens.pose
  if (lens.near !== undefined || ![...right, ...up].every(Number.isInteger)) return
  const spacing = gridStep(lens) * lens.zoom
  const originX = canvas.width / 2 - vec3.dot(eye, right) * lens.zoom
  const originY = lens.height / 2 + vec3.dot(eye, up) * lens.zoom
  for (let x = originX % spacing; x < canvas.width; x += spacing)
    canvas.rectangle(Math.floor(x), 0, 1, canvas.height, THEME.grid, 0.6)
  for (let y = originY % spacing; y < canvas.height; y += spacing)
    canvas.rectangle(0, Math.floor(y), canvas.width, 1, THEME.grid, 0.6)
}

function drawCaption(canvas: DepthRaster, lens: Lens, world: World, title: string, figures: string): void {
  const y = canvas.height - CAPTION_HEIGHT / 2
  const style = { size: 15, color: THEME.muted }
  const facts = `${figures} · tick ${world.tick} · ${formatNumber(world.time)} s`
  const factsLeft = MARGIN + (title ? textWidth(title, 18) + MARGIN : 0)
  canvas.rectangle(
    0,
    canvas.height - CAPTION_HEIGHT,
    canvas.width,
    CAPTION_HEIGHT,
    mix(THEME.background, THEME.grid, 0.5),
  )
  canvas.text(title, MARGIN, y, { size: 18, color: THEME.text })
  canvas.text(facts, factsLeft, y, style)

  const right = canvas.width - MARGIN
  const left = right - gridStep(lens) * lens.zoom
  const label = `${tickLabel(gridStep(lens))} m`
  if (lens.near !== undefined || left < factsLeft + textWidth(`${facts}   ${label}`, style.size)) return
  canvas.polyline([left, y - 4, left, y + 3, right, y + 3, right, y - 4], 1.2, THEME.muted)
  canvas.text(label, left - 10, y, { ...style, align: 'end' })
}

function drawLegend(canvas: DepthRaster, legend: readonly [string, number][]): void {
  const top = canvas.height - CAPTION_HEIGHT - LEGEND_HEIGHT
  const y = top + LEGEND_HEIGHT - 10
  canvas.rectangle(0, top, canvas.width, LEGEND_HEIGHT, mix(THEME.background, THEME.grid, 0.5))
  let x = MARGIN
  for (const [meaning, color] of legend) {
    canvas.rectangle(x, y - 5, 14, 10, color)
    canvas.text(meaning, x + 22, y, { size: 14, color: THEME.muted })
    x += 22 + textWidth(meaning, 14) + MARGIN
  }
}

function checkView(view: ScenarioView): void {
  checkOptions('The view', view, ['plane', 'center', 'size', 'zUp'])
  checkChoice("The view's plane", view.plane, ['xy', 'xz'])
  for (const side of [0, 1]) {
    checkNumber(`The view's size[${side}]`, view.size?.[side], { above: 0 })
    checkNumber(`The view's center[${side}]`, view.center?.[side] ?? 0)
  }
}

function layersOf(world: World, wanted: readonly string[]): DebugLayer[] {
  const known = world.debugLayers.map((layer) => layer.name)
  const unknown = wanted.find((name) => !known.includes(name))
  if (unknown !== undefined) throw new MurmuraError(`There is no debug layer "${unknown}". ${suggest(unknown, known)}`)
  return world.debugLayers.filter((layer) => layer.shown || wanted.includes(layer.name))
}

/** Throws if `savePicture` would, so that a mistake shows before a long run and not after it. */
export function checkPicture(file: string, world: World, options: PictureOptions): void {
  if (!/\.png$/i.test(file)) throw new MurmuraError(`A picture's file name must end in .png, but it is ${show(file)}.`)
  kitOf(world)
  checkOptions('savePicture', options, ['view', 'layers', 'title', 'width', 'height'])
  checkImageSize('savePicture', options)
  if (options.view) checkView(options.view)
  layersOf(world, options.layers ?? [])
  checkWritable(file)
}

/** Draws a world's entities, by their `Look`, into a PNG file. It needs no browser, and does not change the world. */
export function savePicture(file: string, world: World, options: PictureOptions = {}): void {
  saveAnnotatedPicture(file, world, options, {})
}

/** What a run adds to its picture: places to ring, and figures for the caption in place of the number of entities. */
export interface Annotations {
  readonly callouts?: readonly Callout[]
  readonly figures?: string
}

export function saveAnnotatedPicture(
  file: string,
  world: World,
  options: PictureOptions,
  { callouts = [], figures }: Annotations,
): void {
  checkPicture(file, world, options)
  const { view = originOf(world)?.view, layers = [], title = '', width, height } = options
  const drawn = layersOf(world, layers)
  const legend = drawn.flatMap((layer) => Object.entries(layer.legend ?? {}))
  const footer = CAPTION_HEIGHT + (legend.length > 0 ? LEGEND_HEIGHT : 0)
  const scene = new Scene(world, drawn)
  const lens = chooseLens(world, scene, view, { width, height: height && height - footer })
  const canvas = new DepthRaster(lens.width, lens.height + footer)
  canvas.rectangle(0, 0, canvas.width, canvas.height, THEME.background)
  drawGrid(canvas, lens)
  drawScene(canvas, lens, scene)
  drawCallouts(canvas, lens, callouts)
  if (legend.length > 0) drawLegend(canvas, legend)
  drawCaption(canvas, lens, world, title, figures || `${world.entityCount.toLocaleString('en')} entities`)
  writeAtomically(file, canvas.toPng())
}
