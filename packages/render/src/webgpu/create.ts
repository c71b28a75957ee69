import { MurmuraError, type World } from '@murmura/ecs-core'
import { messageOf } from '@murmura/ecs-core/base'
import { WebGPURenderer } from 'three/webgpu'
import { checkStage, play, type Stage, type StageOptions } from '../stage/stage.ts'
import { type View, type ViewOptions, WorldView } from '../view/view.ts'
import { nodeShading } from './shading.ts'

/** Options of `createStage` for `WebGPURenderer`. */
export interface WebGPUStageOptions extends StageOptions {
  /** Uses the renderer's WebGL 2 back end even where there is WebGPU. Default: false. */
  readonly forceWebGL?: boolean
}

/** Makes a view of a world for a `WebGPURenderer` of your own. */
export function createView(world: World, options: ViewOptions = {}): View {
  return new WorldView(world, options, nodeShading)
}

/** Plays a world in an element with a `WebGPURenderer`, which falls back on WebGL 2 where there is no WebGPU. */
export async function createStage(
  world: World,
  container: HTMLElement,
  options: WebGPUStageOptions = {},
): Promise<Stage<WebGPURenderer>> {
  checkStage(container, options, ['forceWebGL'])
  const { shapes, bars, forceWebGL } = options
  // It gets no tone mapping, which it would apply to sprites and the background too.
  const renderer = new WebGPURenderer({
    antialias: true,
    alpha: false,
    powerPreference: 'high-performance',
    forceWebGL,
  })
  await renderer.init().catch((cause) => {
    const fix = 'Turn on hardware acceleration, or try another browser.'
    throw new MurmuraError(`This browser has neither WebGPU nor WebGL 2 (${messageOf(cause)}). ${fix}`, { cause })
  })
  try {
    return play(new WorldView(world, { shapes, bars }, nodeShading), renderer, container, options)
  } catch (error) {
    renderer.dispose()
    throw error
  }
}
