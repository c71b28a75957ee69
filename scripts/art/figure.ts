// A low-poly person, 1.8 m tall and facing +Z, with things to hold and wear.
import {
  Bone,
  BoxGeometry,
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshStandardMaterial,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
  Vector3,
} from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'

const SIDES = [
  ['L', 1],
  ['R', -1],
] as const
/** Name, parent, and place in the figure. */
const JOINTS: readonly (readonly [string, string, number, number])[] = [
  ['hips', '', 0, 0.86],
  ['chest', 'hips', 0, 1.02],
  ['head', 'chest', 0, 1.42],
  ...SIDES.flatMap(([side, x]) => [
    [`arm${side}`, 'chest', 0.29 * x, 1.33] as const,
    [`forearm${side}`, `arm${side}`, 0.31 * x, 1.07] as const,
    [`thigh${side}`, 'hips', 0.115 * x, 0.84] as const,
    [`shin${side}`, `thigh${side}`, 0.115 * x, 0.46] as const,
  ]),
]
const [SKIN, HAIR, TROUSERS, LEATHER, STEEL, WHITE] = [0xf0bf98, 0x4a3020, 0x59627e, 0x5b3d29, 0xcfd6e0, 0xffffff]
const WOOD = 0xb98548
const cloth = new MeshStandardMaterial({ name: 'Cloth', roughness: 0.8, vertexColors: true })
const body = new MeshStandardMaterial({ name: 'Body', roughness: 0.7, vertexColors: true })

/** A cross-section: its height, half width and half depth, colour, and the one or two bones that move it. */
type Ring = readonly [y: number, wide: number, deep: number, color: number, bone: string, other?: string]

/** A closed tube through rings, from the lowest up. */
function tube(x: number, sides: number, rings: readonly Ring[], z = 0): BufferGeometry {
  const boneOf = (name: string): number => JOINTS.findIndex(([each]) => each === name)
  const [positions, colors, joints, weights, corners]: number[][] = [[], [], [], [], []]
  for (const [level, [y, wide, deep, color, bone, other]] of rings.entries()) {
    for (let side = 0; side < sides; side++) {
      const angle = (2 * Math.PI * (side + 0.5)) / sides
      positions.push(x + wide * Math.sin(angle), y, z + deep * Math.cos(angle))
      colors.push(...new Color(color).toArray())
      joints.push(boneOf(bone), other ? boneOf(other) : 0, 0, 0)
      weights.push(other ? 0.5 : 1, other ? 0.5 : 0, 0, 0)
      const [here, next] = [side, (side + 1) % sides].map((each) => level * sides + each)
      if (level > 0) corners.push(here - sides, next - sides, next, here - sides, next, here)
    }
  }
  const top = (rings.length - 1) * sides
  for (let side = 2; side < sides; side++) corners.push(0, side, side - 1, top, top + side - 1, top + side)
  const geometry = new BufferGeometry()
    .setIndex(corners)
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('color', new Float32BufferAttribute(colors, 3))
    .setAttribute('skinIndex', new Uint16BufferAttribute(joints, 4))
    .setAttribute('skinWeight', new Float32BufferAttribute(weights, 4))
  geometry.computeVertexNormals()
  return geometry
}

type Skins = Record<string, [BufferGeometry[], MeshStandardMaterial]>

function roughSkins(): Skins {
  const limb = (x: number, low: number, high: number, radius: number, color: number, bone: string): BufferGeometry =>
    tube(
      x,
      3,
      [low, high].map((y): Ring => [y, radius, radius, color, bone]),
    )
  const tunic = tube(0, 4, [
    [0.72, 0.3, 0.22, WHITE, 'hips'],
    [1.42, 0.34, 0.22, WHITE, 'chest'],
  ])
  const head = (low: number, high: number, color: number): BufferGeometry =>
    tube(
      0,
      4,
      [low, high].map((y): Ring => [y, 0.21, 0.21, color, 'head']),
    )
  return {
    Tunic: [[tunic, ...SIDES.map(([side, x]) => limb(0.3 * x, 0.8, 1.39, 0.12, WHITE, `arm${side}`))], cloth],
    Hair: [[head(1.62, 1.8, HAIR)], body],
    Helmet: [[head(1.62, 1.86, WHITE)], cloth],
    Limbs: [
      [head(1.42, 1.62, SKIN), ...SIDES.map(([side, x]) => limb(0.115 * x, 0, 0.84, 0.14, TROUSERS, `thigh${side}`))],
      body,
    ],
  }
}

function skins(): Skins {
  const tunic = tube(0, 6, [
    [0.72, 0.26, 0.19, 0xd0d0d0, 'hips'],
    [0.98, 0.21, 0.16, WHITE, 'hips', 'chest'],
    [1.34, 0.28, 0.19, WHITE, 'chest'],
    [1.44, 0.12, 0.1, WHITE, 'chest'],
  ])
  const sleeves = SIDES.map(([side, x]) =>
    tube(0.3 * x, 4, [
      [0.88, 0.075, 0.075, WHITE, `forearm${side}`],
      [1.07, 0.09, 0.09, WHITE, `forearm${side}`, `arm${side}`],
      [1.39, 0.11, 0.11, WHITE, `arm${side}`],
    ]),
  )
  const limbs = SIDES.flatMap(([side, x]) => [
    tube(0.3 * x, 4, [
      [0.76, 0.07, 0.07, SKIN, `forearm${side}`],
      [0.88, 0.07, 0.07, SKIN, `forearm${side}`],
    ]),
    tube(0.115 * x, 4, [
      [0, 0.11, 0.17, LEATHER, `shin${side}`],
      [0.16, 0.095, 0.1, LEATHER, `shin${side}`],
      [0.46, 0.11, 0.11, TROUSERS, `shin${side}`, `thigh${side}`],
      [0.84, 0.13, 0.14, TROUSERS, `thigh${side}`],
    ]),
  ])
  const head = tube(0, 6, [
    [1.42, 0.1, 0.1, SKIN, 'head'],
    [1.52, 0.17, 0.18, SKIN, 'head'],
    [1.7, 0.17, 0.18, SKIN, 'head'],
  ])
  const cap = (color: number, peak: number, thick: number): BufferGeometry[] => {
    const rings: Ring[] = [
      [1.63 - thick, 0.195 + thick, 0.21 + thick, color, 'head'],
      [1.74 + thick, 0.18 + thick, 0.205 + thick, color, 'head'],
      [1.8 + 3 * thick, peak, peak, color, 'head'],
    ]
    return [tube(0, 6, rings, -0.02)]
  }
  return {
    Tunic: [[tunic, ...sleeves], cloth],
    Limbs: [[head, ...limbs], body],
    Hair: [cap(HAIR, 0.1, 0), body],
    Helmet: [cap(WHITE, 0.05, 0.02), cloth],
  }
}

/** Boxes as their size, middle and colour. */
function prop(name: string, material: MeshStandardMaterial, ...boxes: (readonly [number[], number[], number])[]): Mesh {
  const parts = boxes.map(([size, [x, y, z], color]) => {
    const box = new BoxGeometry(...size).translate(x, y, z).deleteAttribute('uv')
    const colors = Array.from({ length: box.attributes.position.count }, () => new Color(color).toArray())
    return box.setAttribute('color', new Float32BufferAttribute(colors.flat(), 3))
  })
  return Object.assign(new Mesh(mergeGeometries(parts), material), { name })
}

function rigged(parts: Skins): Group {
  const figure = new Group()
  const bones = new Map<string, Bone>()
  for (const [name, parentName, x, y] of JOINTS) {
    const parent = bones.get(parentName) ?? figure
    const bone = Object.assign(new Bone(), { name })
    bone.position.set(x, y, 0).sub(parent.getWorldPosition(new Vector3()))
    parent.add(bone)
    bones.set(name, bone)
  }
  figure.updateMatrixWorld()
  const skeleton = new Skeleton([...bones.values()])
  for (const [name, [tubes, material]] of Object.entries(parts)) {
    const mesh = Object.assign(new SkinnedMesh(mergeGeometries(tubes), material), { name })
    figure.add(mesh)
    mesh.bind(skeleton)
  }
  return figure
}

/** The same bones in a fifth of the triangles, to be seen from afar. */
export function createRoughFigure(): Group {
  return rigged(roughSkins())
}

export function createFigure(): Group {
  const figure = rigged(skins())
  const bow = prop(
    'Bow',
    body,
    [[0.05, 0.06, 0.6], [0, -0.32, 0], WOOD],
    [[0.04, 0.2, 0.06], [0, -0.24, 0.33], WOOD],
    [[0.04, 0.2, 0.06], [0, -0.24, -0.33], WOOD],
  )
  const sword = prop(
    'Sword',
    body,
    [[0.04, 0.1, 0.8], [0, -0.26, 0.5], STEEL],
    [[0.06, 0.24, 0.06], [0, -0.26, 0.1], LEATHER],
  )
  const rifle = prop('Rifle', body, [[0.08, 0.85, 0.11], [0.04, -0.4, 0.08], 0x2c3038])
  figure.getObjectByName('forearmR')?.add(sword, rifle)
  figure
    .getObjectByName('forearmL')
    ?.add(bow, prop('Shield', cloth, [[0.06, 0.55, 0.5], [0.11, -0.14, 0.04], 0xe0e0e0]))
  return figure
}
