import {
  activeCamera,
  type Entity,
  Position,
  Rotation,
  type SoundRequest,
  type Values,
  type World,
} from '@murmura/ecs-core'
import { getOrMake, messageOf } from '@murmura/ecs-core/base'
import { Quaternion, Vector3 } from 'three'

/** The sound behind a name: a URL to fetch, or samples. `undefined` if there is none. */
export type SoundSource = (name: string) => string | URL | AudioBuffer | undefined

type Request = Values<typeof SoundRequest.fields>

interface Voice {
  readonly node: AudioBufferSourceNode
  readonly panner: PannerNode | undefined
  readonly sound: string
  /** A reference, or 0. */
  readonly source: number
}

/** More at once than this only distorts. */
const MAX_VOICES = 32

function thereAndBack(buffer: AudioBuffer): AudioBuffer {
  const { length, numberOfChannels, sampleRate } = buffer
  const both = new AudioBuffer({ length: length * 2, numberOfChannels, sampleRate })
  for (let channel = 0; channel < numberOfChannels; channel++) {
    const samples = both.getChannelData(channel)
    samples.set(buffer.getChannelData(channel))
    samples.copyWithin(length, 0, length).subarray(length).reverse()
  }
  return both
}

/** Plays sound requests through Web Audio. */
export class Speaker {
  private context: AudioContext | undefined = undefined
  private readonly buffers = new Map<string, Promise<AudioBuffer | undefined>>()
  private readonly doubled = new Map<AudioBuffer, AudioBuffer>()
  private readonly voices = new Map<string, Voice>()
  private readonly world: World
  private readonly sounds: SoundSource

  constructor(world: World, sounds: SoundSource) {
    this.world = world
    this.sounds = sounds
  }

  /** For a loop that it starts, returns the function that stops it. */
  handle(request: Request): (() => void) | undefined {
    const { action, sound } = request
    const source = request.source === undefined ? 0 : this.world.ref(request.source)
    if (action === 'play' || action === 'loop') {
      const key = `${source} ${sound}`
      if (this.voices.get(key)?.node.loop) return
      this.start(key, source, request)
      return action === 'loop' ? (): void => this.stop(key) : undefined
    }
    for (const [key, voice] of this.voices) {
      // A source that was despawned on the tick of its request reads as none.
      const isMeant = voice.source === source || (source === 0 && this.world.resolve(voice.source) === undefined)
      if (voice.sound !== sound || !isMeant) continue
      if (action === 'stop') this.stop(key)
      else voice.node.loop = false
    }
  }

  /** Moves spatial sounds with their sources, as heard from the active camera. A loop ends with its source. */
  update(): void {
    for (const { node, panner, source } of this.voices.values()) {
      const entity = this.world.resolve(source)
      if (source !== 0 && entity === undefined) node.loop = false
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

  private start(key: string, source: number, { action, sound, volume, pitch, spatial, bidirectional }: Request): void {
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
    this.voices.set(key, { node, panner, sound, source })
    node.onended = (): void => void (isCurrent() && this.voices.delete(key))
    void this.load(context, sound).then((buffer) => {
      if (!isCurrent()) return
      if (buffer === undefined) this.voices.delete(key)
      else
        Object.assign(node, { buffer: bidirectional ? getOrMake(this.doubled, buffer, thereAndBack) : buffer }).start()
    })
  }

  /** Call inside a tap, click or key press. Safari lets a context start only there, so it is made ahead of any sound. */
  wake(): void {
    if (navigator.userActivation?.hasBeenActive ?? true) this.context ??= new AudioContext()
    // After a call or a locked screen, iOS leaves it "interrupted".
    if (/suspended|interrupted/.test(this.context?.state ?? '')) void this.context?.resume()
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
    return getOrMake(this.buffers, name, () => fetchSound().catch(warn))
  }
}
