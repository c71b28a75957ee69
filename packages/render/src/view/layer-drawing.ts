import type { DebugLayer, Pen } from '@murmura/ecs-core'
import { grown } from '@murmura/ecs-core/base'
import {
  BufferGeometry,
  Color,
  DoubleSide,
  DynamicDrawUsage,
  Group,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
} from 'three'

const VERTEX_FLOATS = 7
const tint = new Color()

/** Coloured vertices for a line or mesh object, in a buffer that grows. */
class Vertices {
  private floats = new Float32Array(VERTEX_FLOATS * 1536)
  private length = 0
  private buffer: InterleavedBuffer | undefined = undefined
  private color = -1
  private readonly linear = [0, 0, 0]
  private readonly target: Mesh | LineSegments

  constructor(target: Mesh | LineSegments) {
    this.target = target
    target.frustumCulled = false
    target.visible = false
    target.raycast = (): void => {}
  }

  add(x: number, y: number, z: number, color: number, opacity: number): void {
    if (this.length === this.floats.length) this.floats = grown(this.floats)
    if (color !== this.color) tint.setHex(color).toArray(this.linear)
    this.color = color
    const { floats, linear } = this
    floats[this.length++] = x
    floats[this.length++] = y
    floats[this.length++] = z
    for (const channel of linear) floats[this.length++] = channel
    floats[this.length++] = opacity
  }

  /** Shows what has been added, and starts afresh. */
  flush(): void {
    const { target } = this
    if (this.buffer?.array !== this.floats) {
      this.buffer = new InterleavedBuffer(this.floats, VERTEX_FLOATS).setUsage(DynamicDrawUsage)
      target.geometry.dispose()
      target.geometry = new BufferGeometry()
        .setAttribute('position', new InterleavedBufferAttribute(this.buffer, 3, 0))
        .setAttribute('color', new InterleavedBufferAttribute(this.buffer, 4, 3))
    }
    target.visible = this.length > 0
    target.geometry.setDrawRange(0, this.length / VERTEX_FLOATS)
    this.buffer.clearUpdateRanges()
    this.buffer.addUpdateRange(0, this.length)
    this.buffer.needsUpdate = true
    this.length = 0
  }
}

/** Draws debug layers as lines and translucent triangles. */
export class LayerDrawing implements Pen {
  private readonly lineObject = new LineSegments(
    undefined,
    new LineBasicMaterial({ vertexColors: true, transparent: true, toneMapped: false }),
  )
  private readonly faceObject = new Mesh(
    undefined,
    new MeshBasicMaterial({
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      toneMapped: false,
      side: DoubleSide,
      forceSinglePass: true,
      polygonOffset: true,
      polygonOffsetFactor: -1,
    }),
  )
  readonly object = new Group().add(this.faceObject, this.lineObject)
  private readonly lines = new Vertices(this.lineObject)
  private readonly faces = new Vertices(this.faceObject)

  draw(layers: readonly DebugLayer[]): void {
    for (const layer of layers) layer.draw(this)
    this.lines.flush()
    this.faces.flush()
  }

  line(x1: number, y1: number, z1: number, x2: number, y2: number, z2: number, color: number, opacity = 1): void {
    this.lines.add(x1, y1, z1, color, opacity)
    this.lines.add(x2, y2, z2, color, opacity)
  }

  triangle(corners: ArrayLike<number>, color: number, opacity: number): void {
    for (let at = 0; at < 9; at += 3) this.faces.add(corners[at], corners[at + 1], corners[at + 2], color, opacity)
  }

  dispose(): void {
    for (const { geometry, material } of [this.lineObject, this.faceObject]) {
      geometry.dispose()
      material.dispose()
    }
  }
}
