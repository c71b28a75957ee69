import { MurmuraError, type World } from '@murmura/ecs-core'
import { NeutralToneMapping, WebGLRenderer } from 'three'
import { checkStage, play, type Stage, type StageOptions } from '../stage/stage.ts'
import { type View, type ViewOptions, WorldView } from '../view/view.ts'
import { glslShading } from './shading.ts'

/** Makes a view of a world, to go into a scene and frame loop of your own. `createStage` brings both. */
export function createView(world: World, options: ViewOptions = {}): View {
  return new WorldView(world, options, glslShading)
}

/** Plays a world in an element, which it fills: a renderer, lights, a camera, input, sound and the frame loop. */
export function createStage(world: World, container: HTMLElement, options: StageOptions = {}): Stage {
  checkStage(container, options)
  const view = new WorldView(world, { shapes: options.shapes, bars: options.bars }, glslShading)
  const canvas = document.createElement('canvas')
  const context = canvas.getContext('webgl2', { antialias: true, alpha: false, powerPreference: 'high-performance' })
  if (context === null) {
    view.dispose()
    throw new MurmuraError(
      'This browser has no WebGL 2, so nothing can be drawn. Turn on hardware acceleration, or try another browser.',
    )
  }
  const renderer = Object.assign(new WebGLRenderer({ canvas, context }), { toneMapping: NeutralToneMapping })
  return play(view, renderer, container, options)
}
