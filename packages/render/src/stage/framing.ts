import { Position, type ScenarioView, type World } from '@murmura/ecs-core'
import {
  Box3,
  type Camera,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  OrthographicCamera,
  PerspectiveCamera,
  PlaneGeometry,
  RepeatWrapping,
  type Texture,
  Vector3,
} from 'three'
import { MapControls } from 'three/addons/controls/MapControls.js'

const FIELD_OF_VIEW = 35
/** How far from straight down a ground plane is seen, in radians. */
const TILT = 0.62
/** A close-up need not show all of the ground, and is seen from low enough to show what stands on it. */
const CLOSE_UP_TILT = 0.95
/** Metres. */
const TILE = 2
const TILE_TEXELS = 32

/** A view that holds everything that has a position. */
export function viewOfEverything(world: World): ScenarioView {
  const { x, y, z } = world.store(Position)
  const box = new Box3()
  const point = new Vector3()
  for (const id of world.query(Position).ids())
    if (Number.isFinite(x[id] + y[id] + z[id])) box.expandByPoint(point.set(x[id], y[id], z[id]))
  const size = box.getSize(new Vector3())
  const centre = box.getCenter(point)
  const up = size.z > 0 ? 'z' : 'y'
  return {
    plane: `x${up}`,
    center: [centre.x, centre[up]],
    size: [Math.max(20, size.x * 1.2), Math.max(20, size[up] * 1.2)],
  }
}

/** The part of the scene that a view shows. With `zUp`, the scene holds the world with its Z reversed. */
export function inScene(view: ScenarioView): ScenarioView {
  const [x, z] = view.center ?? [0, 0]
  return view.plane === 'xz' && view.zUp ? { ...view, center: [x, -z] } : view
}

/** Whether a view shows only a part of a scenario's. */
export function isCloseUp({ plane, size }: ScenarioView, whole: ScenarioView | undefined): whole is ScenarioView {
  if (whole?.plane !== plane) return false
  return size.every((side, axis) => side <= whole.size[axis]) && size.some((side, axis) => side < whole.size[axis])
}

/** A paving stone, which gives the eye a scale, and fades to an even grey from afar. */
function paving(width: number, depth: number): Texture {
  const isJoint = (texel: number): boolean => texel < TILE_TEXELS || texel % TILE_TEXELS === 0
  const bytes = new Uint8Array(4 * TILE_TEXELS ** 2).map((_, at) => (isJoint(at >> 2) && at % 4 < 3 ? 205 : 255))
  const texture = new DataTexture(bytes, TILE_TEXELS, TILE_TEXELS)
  texture.repeat.set(width / TILE, depth / TILE)
  return Object.assign(texture, {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  })
}

/** A floor under a view of the ground plane, to stand on and to take shadows. */
export function groundUnder({
  center: [x, z] = [0, 0],
  size: [width, depth],
}: ScenarioView): Mesh<PlaneGeometry, MeshLambertMaterial> {
  const geometry = new PlaneGeometry(width, depth).rotateX(-Math.PI / 2)
  // It writes no depth, so that whatever lies on it or under it still shows.
  const material = new MeshLambertMaterial({
    color: 0x343d52,
    map: paving(width, depth),
    depthWrite: false,
    toneMapped: false,
  })
  const ground = new Mesh(geometry, material)
  ground.position.set(x, 0, z)
  return Object.assign(ground, { receiveShadow: true, renderOrder: -1 })
}

/** Zooms a camera out, if the picture has less than the whole `share` of the width that it was set for. */
export function keepWidth(camera: Camera | undefined, share: number): Camera | undefined {
  if (camera instanceof PerspectiveCamera || camera instanceof OrthographicCamera) {
    camera.zoom = Math.min(1, share)
    camera.updateProjectionMatrix()
  }
  return camera
}

/** A camera that can be dragged and zoomed. Until it is, it frames a view, or gives way to the world's own camera. */
export class FreeCamera {
  readonly controls: MapControls
  private readonly lens: OrthographicCamera | PerspectiveCamera
  private readonly view: ScenarioView
  private readonly tilt: number
  private touched = false

  constructor(view: ScenarioView, element: HTMLElement, isClose: boolean) {
    this.tilt = isClose ? CLOSE_UP_TILT : TILT
    this.view = view
    this.lens = view.plane === 'xy' ? new OrthographicCamera() : new PerspectiveCamera(FIELD_OF_VIEW)
    this.controls = new MapControls(this.lens, element)
    this.controls.screenSpacePanning = view.plane === 'xy'
    this.controls.enableRotate = view.plane !== 'xy'
    this.controls.zoomToCursor = true
    if (view.plane === 'xz') this.controls.maxPolarAngle = Math.PI / 2 - 0.05
    this.controls.addEventListener('start', () => {
      this.touched = true
    })
  }

  /** The camera to draw with, for a picture of this shape. */
  camera(aspect: number, own: Camera | undefined): Camera {
    const { lens, controls } = this
    if (own !== undefined && !(this.touched && controls.enabled)) return this.shadow(own)
    const { center: [across, up] = [0, 0], size } = this.view
    const half = Math.max(size[1], size[0] / aspect) / 2
    const distance = (half * 1.12) / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2))
    if (!this.touched) {
      const isFlat = lens instanceof OrthographicCamera
      controls.target.set(across, isFlat ? up : 0, isFlat ? 0 : up + half * 0.1)
      lens.position
        .set(0, isFlat ? 0 : Math.cos(this.tilt), isFlat ? 1 : Math.sin(this.tilt))
        .multiplyScalar(distance)
        .add(controls.target)
      controls.update()
    }
    const range = lens.position.distanceTo(controls.target)
    Object.assign(lens, { near: range / 50, far: range * 3 + distance * 4 })
    Object.assign(
      lens,
      lens instanceof OrthographicCamera
        ? { left: -half * aspect, right: half * aspect, top: half, bottom: -half }
        : { aspect },
    )
    lens.updateProjectionMatrix()
    return lens
  }

  /** Keeps in the pose of the world's camera, so that a drag goes on from there. */
  private shadow(own: Camera): Camera {
    const { lens, controls } = this
    const ahead = own.getWorldDirection(new Vector3())
    lens.position.copy(own.position)
    lens.quaternion.copy(own.quaternion)
    controls.target.copy(own.position).addScaledVector(ahead, ahead.y < -0.1 ? Math.abs(own.position.y / ahead.y) : 20)
    if (own instanceof PerspectiveCamera) Object.assign(lens, { fov: own.getEffectiveFOV() })
    return own
  }
}
