import { MurmuraError } from '@murmura/ecs-core'
import {
  type IUniform,
  type Material,
  Mesh,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  type Object3D,
  type Scene,
  type WebGLProgramParametersWithUniforms,
  type WebGLRenderer,
} from 'three'
import { type Form, type Shaded, type Shading, standIn } from '../view/shading.ts'
import { instancedFragment, instancedVertex } from './glsl.ts'

function uniformsOf({ columns, bones, sheets = [] }: Form): Record<string, IUniform> {
  const ofSheets = sheets.flatMap((sheet, index) => [
    [`sheet${index}`, { value: sheet }],
    [`sheetTransform${index}`, { value: sheet.matrix }],
  ])
  const ofBones = bones && { instanceBones: { value: bones.texture }, instanceJoints: { value: bones.joints } }
  return { ...columns, ...ofBones, ...Object.fromEntries(ofSheets) }
}

function instanced(source: Material, form: Form): Material {
  const { kind, tinted, columns, bones, sheets } = form
  const key = ['murmura', kind, tinted, Boolean(columns), Boolean(bones), sheets?.length].join()
  return standIn(source, {
    // The mesh itself picks up a scene's override, as a stand-in.
    allowOverride: false,
    customProgramCacheKey: (): string => `${key} ${source.customProgramCacheKey()}`,
    onBeforeCompile(shader: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer): void {
      source.onBeforeCompile(shader, renderer)
      // The uniforms of a ShaderMaterial are the user's own object.
      const uniforms = 'isShaderMaterial' in source ? Object.create(shader.uniforms) : shader.uniforms
      shader.uniforms = Object.assign(uniforms, uniformsOf(form))
      shader.vertexShader = instancedVertex(shader.vertexShader, form)
      shader.fragmentShader = instancedFragment(shader.fragmentShader, form)
    },
  })
}

function overrideOf(object: Object3D): Material | undefined {
  return object.parent ? overrideOf(object.parent) : ((object as Scene).overrideMaterial ?? undefined)
}

function shade(source: Material | Material[], form: Form): Shaded {
  const sources = [source].flat()
  const materials = sources.map((each) => instanced(each, form))
  const own = Array.isArray(source) ? materials : materials[0]
  const untinted = { ...form, tinted: false }
  const overrides = new Map<Material, Material>()
  const mesh = new Mesh()
  const depth = instanced(new MeshDepthMaterial(), untinted)
  const distance = instanced(new MeshDistanceMaterial(), untinted)
  mesh.customDepthMaterial = depth
  mesh.customDistanceMaterial = distance
  mesh.onBeforeRender = (renderer): void => {
    if ('isWebGPURenderer' in renderer)
      throw new MurmuraError('This view is for WebGLRenderer. Import createView from "murmura/render/webgpu" instead.')
  }
  let chosen: Material | Material[] = own
  // A pass sets `scene.overrideMaterial` just before it renders, so only a getter is in time.
  Object.defineProperty(mesh, 'material', {
    get(): Material | Material[] {
      const override = overrideOf(mesh)
      if (override === undefined || !sources[0].allowOverride) return chosen
      if (!overrides.has(override)) overrides.set(override, instanced(override, untinted))
      return overrides.get(override) as Material
    },
    set(material: Material | Material[]): void {
      chosen = material
    },
  })
  const dispose = (): void => {
    for (const material of [...materials, ...overrides.values(), depth, distance]) material.dispose()
  }
  return { mesh, dispose }
}

function check(place: string, material: Material): void {
  const refuse = (fix: string): MurmuraError => new MurmuraError(`${place}: a ${material.type} ${fix}`)
  if ('isNodeMaterial' in material)
    throw refuse('needs WebGPURenderer. Import createView or createStage from "murmura/render/webgpu".')
  if ('isRawShaderMaterial' in material) throw refuse('cannot be instanced. Use a ShaderMaterial.')
  if (/^(Line|Points|Sprite)/.test(material.type) && !('isShaderMaterial' in material))
    throw refuse('cannot be instanced. Use one such as MeshStandardMaterial, or view.follow.')
}

/** Instancing for `WebGLRenderer`, through `onBeforeCompile`. */
export const glslShading: Shading = { takesColumns: true, check, shade }
