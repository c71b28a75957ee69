import { type Camera, DirectionalLight, Group, HemisphereLight, Plane, Raycaster, Vector2, Vector3 } from 'three'

const SUN_DIRECTION = new Vector3(-0.45, 0.8, 0.4).normalize()
const GROUND = new Plane(new Vector3(0, 1, 0))
const MIDDLE = new Vector2()

/** A sky and a sun, whose shadows cover the ground that the camera looks at. */
export class Lighting {
  private readonly sun = new DirectionalLight(0xfff3e0, 2.1)
  readonly object = new Group().add(new HemisphereLight(0xdbe6ff, 0x555064, 1.5), this.sun, this.sun.target)
  private readonly caster = new Raycaster()

  constructor() {
    this.sun.shadow.mapSize.setScalar(2048)
    this.sun.shadow.radius = 2
    this.sun.shadow.intensity = 0.8
  }

  aim(camera: Camera, shadows: boolean): void {
    const { sun, caster } = this
    caster.setFromCamera(MIDDLE, camera)
    const distance = caster.ray.distanceToPlane(GROUND) ?? 20
    const spanned = ('isPerspectiveCamera' in camera ? distance : 1) / camera.projectionMatrix.elements[5]
    // Powers of two and whole texels keep the shadows from crawling as the camera moves.
    const reach = 2 ** Math.ceil(Math.log2(Math.max(8, spanned * 2.5)))
    const texel = (2 * reach) / sun.shadow.mapSize.x
    const { quaternion } = sun.shadow.camera
    const focus = caster.ray.at(distance, sun.target.position).applyQuaternion(quaternion.clone().conjugate())
    focus.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(quaternion)
    sun.position.copy(focus).addScaledVector(SUN_DIRECTION, reach * 2)
    sun.castShadow = shadows
    sun.shadow.normalBias = texel * 1.5
    Object.assign(sun.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      far: reach * 4,
    }).updateProjectionMatrix()
  }

  dispose(): void {
    this.sun.dispose()
  }
}
