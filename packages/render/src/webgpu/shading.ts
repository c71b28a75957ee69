import { MurmuraError } from '@murmura/ecs-core'
import { Material, Mesh } from 'three'
import type { Node, NodeMaterial } from 'three/webgpu'
import { type Form, type Shaded, type Shading, standIn } from '../view/shading.ts'
import { instancedColor, instancedPosition, spriteOutput } from './nodes.ts'

/** Makes a node from one of the source's, and again whenever the user has replaced that. */
function derive<Own>(read: () => Own, make: (own: Own) => Node | null): () => Node | null {
  let last: { own: Own; made: Node | null } | undefined
  return () => {
    const own = read()
    if (last === undefined || last.own !== own) last = { own, made: make(own) }
    return last.made
  }
}

/** The renderer turns a classic material into a node material with all its properties, these included. */
function instanced(material: Material, form: Form): Material {
  const source = material as NodeMaterial
  const place = (own: Node | null): Node => instancedPosition(own as Node<'vec3'> | null, form)
  const getters = {
    positionNode: derive(() => source.positionNode, place),
    castShadowPositionNode: derive(
      () => source.castShadowPositionNode,
      (own) => (own ? place(own) : null),
    ),
    colorNode: derive(
      () => source.colorNode,
      (own) => instancedColor(own as Node<'vec4'> | null, form),
    ),
  }
  const own = form.kind === 'sprite' ? { outputNode: spriteOutput() } : {}
  for (const [key, get] of Object.entries(getters))
    Object.defineProperty(own, key, { get, enumerable: true, configurable: true })
  return standIn(material, own)
}

function shade(source: Material | Material[], form: Form): Shaded {
  const materials = [source].flat().map((each) => instanced(each, form))
  const mesh = new Mesh(undefined, Array.isArray(source) ? materials : materials[0])
  mesh.onBeforeRender = (renderer): void => {
    if ('isWebGLRenderer' in renderer)
      throw new MurmuraError('This view is for WebGPURenderer. Import createView from "murmura/render" instead.')
  }
  const dispose = (): void => {
    for (const material of materials) material.dispose()
  }
  return { mesh, dispose }
}

function check(place: string, material: Material): void {
  const refuse = (fix: string): MurmuraError => new MurmuraError(`${place}: a ${material.type} ${fix}`)
  if ('isShaderMaterial' in material)
    throw refuse('needs WebGLRenderer. Use a node material, or import createView from "murmura/render".')
  if (/^(Line|Points|Sprite)/.test(material.type))
    throw refuse('cannot be instanced. Use one such as MeshStandardNodeMaterial, or view.follow.')
  if (material.onBeforeCompile !== Material.prototype.onBeforeCompile)
    console.warn(`murmura: ${place}: WebGPURenderer never calls onBeforeCompile. Use a node material.`)
}

/** Instancing for `WebGPURenderer`, on either back end, through nodes. */
export const nodeShading: Shading = { takesColumns: false, check, shade }
