import { checkArray, checkOptions, show, suggest } from '@murmura/ecs-core/base'
import type { Box3, Camera, Object3D, Texture } from 'three'
import { type Bar, BarBatch } from './bars.ts'
import { playheadsOf } from './clips.ts'
import type { Workshop } from './draws.ts'
import { type Instances, MAX_SHAPES } from './instances.ts'
import { BUILT_IN, type Flat, type Recipe, recipeOf, UNIT_BOX } from './recipes.ts'
import { Selection } from './selection.ts'
import type { Shading } from './shading.ts'
import type { ViewShape } from './shapes.ts'
import { SolidBatch } from './solid-batch.ts'
import { MAX_SHEETS_PER_BATCH, SpriteBatch } from './sprite-batch.ts'

/** All the instanced drawing of a view. A shape gets its batch when the first entity wears it. */
export class Batches {
  /** The bounds of each slot's shape. */
  readonly boxes: Box3[] = [UNIT_BOX]
  /** Whether each slot's shape is a sprite, which has no depth. */
  readonly isFlat: boolean[] = [false]
  private readonly tops: Float32Array
  private tallest = 0
  private readonly recipes: ReadonlyMap<string, Recipe>
  private readonly textures: readonly Texture[]
  private readonly solids: SolidBatch[] = []
  private readonly sprites = new Map<number, SpriteBatch>()
  private readonly bars: BarBatch[]
  private readonly workshop: Workshop

  constructor(
    instances: Instances,
    root: Object3D,
    shading: Shading,
    shapes: Readonly<Record<string, ViewShape>>,
    bars: readonly Bar[],
  ) {
    const { kit } = instances
    checkOptions('"shapes"', shapes, Object.keys(shapes))
    checkArray('"bars"', bars, "objects such as { value: [Health, 'value'] }")
    this.recipes = new Map(Object.entries(shapes).map(([name, shape]) => [name, recipeOf(name, shape, shading)]))
    const textures = Object.values(shapes).flatMap((shape) => ('sprite' in shape ? [shape.sprite] : []))
    this.textures = [...new Set(textures)]
    const selection = new Selection(instances)
    this.workshop = { instances, selection, playheads: playheadsOf(kit), shading, root, camera: undefined }
    this.tops = kit.memory.allocate(Float32Array, 2 * (MAX_SHAPES + 1), 'the heights of shapes')
    this.bars = bars.map((bar, index) => new BarBatch(this.workshop, `bars[${index}]`, bar, this.tops))
  }

  /** Returns how many entities are drawn. */
  update(camera: Camera | undefined): number {
    const { instances, selection, playheads, root } = this.workshop
    while (this.boxes.length < instances.shapes.length) this.add(this.boxes.length)
    selection.look(root, camera ?? this.workshop.camera, camera !== undefined)
    playheads.lag = 1 - instances.fraction
    let drawn = 0
    for (const batch of this.solids) drawn += batch.update()
    for (const batch of this.sprites.values()) drawn += batch.update()
    for (const batch of this.bars) batch.update(this.tallest)
    return drawn
  }

  dispose(): void {
    for (const batch of [...this.solids.splice(0), ...this.sprites.values(), ...this.bars.splice(0)]) batch.dispose()
    this.sprites.clear()
  }

  private add(slot: number): void {
    const recipe = this.find(this.workshop.instances.shapes[slot])
    if ('levels' in recipe) this.solids.push(new SolidBatch(this.workshop, slot, recipe))
    else this.spriteBatchOf(recipe).add(slot, recipe)
    this.boxes.push(recipe.box)
    this.isFlat.push(!('levels' in recipe))
    this.tops[2 * slot + Number(this.isFlat[slot])] = recipe.box.max.y
    this.tallest = Math.max(this.tallest, recipe.box.max.y)
  }

  private find(name: string): Recipe {
    const recipe = this.recipes.get(name) ?? BUILT_IN.get(name)?.()
    if (recipe !== undefined) return recipe
    const hint = suggest(name, [...BUILT_IN.keys(), ...this.recipes.keys()])
    console.warn(`murmura: the view has no shape ${show(name)}, and draws a sphere. Add it to "shapes". ${hint}`)
    return this.find('sphere')
  }

  private spriteBatchOf({ source }: Flat): SpriteBatch {
    const index = typeof source === 'number' ? 0 : this.textures.indexOf(source)
    const first = index - (index % MAX_SHEETS_PER_BATCH)
    const batch =
      this.sprites.get(first) ??
      new SpriteBatch(this.workshop, this.textures.slice(first, first + MAX_SHEETS_PER_BATCH))
    this.sprites.set(first, batch)
    return batch
  }
}
