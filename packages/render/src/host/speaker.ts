import {
  activeCamera,
  type Entity,
  Position,
  Rotation,
  type SoundRequest,
  type Values,
  type World,
} from '@murmura/ecs-core'
import { messageOf } from '@murmura/ecs-core/internal'
import { Quaternion, Vector3 } from 'three'

/** The sound behind a name: a URL to fetch, or samples. `undefined` if there is none. */
export type SoundSource = (name: string) => string | URL | AudioBuffer | undefined

type Request = Values<typeof SoundRequest.fields>

interface Voice {
  readonly node: AudioBufferSourceNode
  readonly panner: PannerNode | undefined
  readonly source: number
}

/** More at once than this only distorts. */
const MAX_VOICES = 32

/** Plays sound requests through Web Audio. */
export class Speaker {
  private context: AudioContext | undefined = undefined
  private readonly buffers = new Map<string, Promise<AudioBuffer | undefined>>()
  private readonly voices = new Map<string, Voice>()
  private readonly world: World
  private readonly sounds: SoundSource

  constructor(world: World, sounds: SoundSource) {
    this.world = world
    this.sounds = sounds
  }

  handle(request: Request): void {
    const key = `${request.source} ${request.sound}`
    const voice = this.voices.get(key)
    if (request.action === 'finish' && voice !== undefined) voice.node.loop = false
    else if (request.action === 'stop') this.stop(key)
    else if (request.action !== 'finish' && !voice?.node.loop) this.start(key, request)
  }

  /** Moves spatial sounds with their sources, as heard from the active camera. */
  update(): void {
    for (const { panner, source } of this.voices.values()) {
      const entity = this.world.resolve(source)
      if (panner === undefined || entity === undefined || !this.world.has(entity, Position)) continue
      const { x, y, z } = this.heardFrom(entity)
      if (!Number.isFinite(x + y + z)) continue
      panner.positionX.value = x
      panner.positionY.value = y
      panner.positionZ.value = z
    }
  }

  dispose(): void {
    for (const key of this.voices.keys()) this.stop(key)
    void this.context?.close()
  }

  private heardFrom(entity: Entity): Vector3 {
    const { world } = this
    const camera = activeCamera(world)
    const place = new Vector3().copy(world.get(entity, Position))
    if (camera === undefined) return place
    return place
      .sub(world.get(camera, Position))
      .applyQuaternion(new Quaternion().copy(world.get(camera, Rotation)).conjugate())
  }

  private start(key: string, { action, sound, source, volume, pitch, spatial }: Request): void {
    // Browsers stay silent until the page has been touched. A loop waits for that; a single sound would come too late.
    const mayPlay = navigator.userActivation?.hasBeenActive ?? true
    if ((!mayPlay && action === 'play') || (this.voices.size >= MAX_VOICES && !this.voices.has(key))) return
    this.context ??= new AudioContext()
    const { context } = this
    this.stop(key)
    const node = new AudioBufferSourceNode(context, { loop: action === 'loop', detune: pitch * 100 })
    const panner = spatial ? new PannerNode(context, { refDistance: 5 }) : undefined
    const gain = node.connect(new GainNode(context, { gain: volume }))
    ;(panner === undefined ? gain : gain.connect(panner)).connect(context.destination)
    const isCurrent = (): boolean => this.voices.get(key)?.node === node
    this.voices.set(key, { node, panner, source: source === undefined ? 0 : this.world.ref(source) })
    node.onended = (): void => void (isCurrent() && this.voices.delete(key))
    void this.load(context, sound).then((buffer) => {
      if (!isCurrent()) return
      if (buffer === undefined) this.voices.delete(key)
      else Object.assign(node, { buffer }).start()
    })
  }

  /** Call on a click or key press, which is when a browser lets sound begin. */
  wake(): void {
    if (this.context?.state === 'suspended') void this.context.resume()
  }

  private stop(key: string): void {
    const voice = this.voices.get(key)
    this.voices.delete(key)
    if (voice?.node.buffer) voice.node.stop()
  }

  private load(context: AudioContext, name: string): Promise<AudioBuffer | undefined> {
    const fetchSound = async (): Promise<AudioBuffer> => {
      const source = this.sounds(name)
      if (source === undefined) throw new Error('the "sounds" option has none of that name')
      if (source instanceof AudioBuffer) return source
      const response = await fetch(source)
      if (!response.ok) throw new Error(`${source} gave status ${response.status}`)
      return context.decodeAudioData(await response.arrayBuffer())
    }
    const warn = (error: unknown): undefined =>
      void console.warn(`murmura: cannot play "${name}": ${messageOf(error)}.`)
    const buffer = this.buffers.get(name) ?? fetchSound().catch(warn)
    this.buffers.set(name, buffer)
    return buffer
  }
}
