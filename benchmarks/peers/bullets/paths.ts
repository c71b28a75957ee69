// The scene's six paths as someone would write them by hand: one closed form each, and a table for the curve.
// `kind` and `time` go in and the displacement comes out through fields, so that no number is boxed.
import { toPath } from 'murmura/trajectory'
import curl from '../../../demos/scenarios/bullet-hell/paths/curl.json' with { type: 'json' }
import fountain from '../../../demos/scenarios/bullet-hell/paths/fountain.json' with { type: 'json' }
import hook from '../../../demos/scenarios/bullet-hell/paths/hook.json' with { type: 'json' }
import petal from '../../../demos/scenarios/bullet-hell/paths/petal.json' with { type: 'json' }
import ray from '../../../demos/scenarios/bullet-hell/paths/ray.json' with { type: 'json' }
import wave from '../../../demos/scenarios/bullet-hell/paths/wave.json' with { type: 'json' }

export const KINDS = ['petal', 'wave', 'fountain', 'hook', 'ray', 'curl']
export const RADIANS = Math.PI / 180

const PETAL_STEPS = 2048
const petalPath = toPath(petal)
export const PETAL_END = petalPath.endTime
const petalPoints = Float32Array.from(
  Array.from({ length: PETAL_STEPS + 2 }, (_, step) => petalPath.at((PETAL_END * step) / PETAL_STEPS)).flat(),
)

const [hookOut, hookTurn, hookBack] = hook.param.map((leg) => leg.param as unknown as Record<string, number>)
const HOOK_TURN_START = toPath(hook.param[0]).endTime
const HOOK_TURN_END = HOOK_TURN_START + toPath(hook.param[1]).endTime
const [HOOK_BACK_X, HOOK_BACK_Y] = toPath(hook).at(HOOK_TURN_END)
const HOOK_BACK_COS = Math.cos(hookBack.direction * RADIANS)
const HOOK_BACK_SIN = Math.sin(hookBack.direction * RADIANS)
const { outward, wobble } = wave.param

export class Displacement {
  time = 0.5
  x = 0.5
  y = 0.5

  evaluate(kind: number): void {
    const { time } = this
    switch (kind) {
      case 0: {
        const along = Math.min(time / PETAL_END, 1) * PETAL_STEPS
        const at = Math.floor(along) * 2
        const share = along - at / 2
        this.x = petalPoints[at] + (petalPoints[at + 2] - petalPoints[at]) * share
        this.y = petalPoints[at + 1] + (petalPoints[at + 3] - petalPoints[at + 1]) * share
        return
      }
      case 1: {
        const angle = wobble.param.angular_speed * RADIANS * time
        this.x = outward.param.speed * time + wobble.param.radius * Math.sin(angle)
        this.y = wobble.param.radius * (1 - Math.cos(angle))
        return
      }
      case 2:
        this.x = time * (fountain.param.velocity[0] + 0.5 * fountain.param.acceleration[0] * time)
        this.y = time * (fountain.param.velocity[1] + 0.5 * fountain.param.acceleration[1] * time)
        return
      case 3:
        this.evaluateHook()
        return
      case 4:
        this.x = time * (ray.param.speed + 0.5 * ray.param.acceleration * time)
        this.y = 0
        return
      default: {
        const angle = time * (curl.param.angular_speed + 0.5 * curl.param.angular_acceleration * time) * RADIANS
        this.x = curl.param.radius * Math.sin(angle)
        this.y = curl.param.radius * (1 - Math.cos(angle))
      }
    }
  }

  private evaluateHook(): void {
    const { time } = this
    if (time < HOOK_TURN_START) {
      this.x = time * (hookOut.speed + 0.5 * hookOut.acceleration * time)
      this.y = 0
    } else if (time < HOOK_TURN_END) {
      const angle = hookTurn.angular_speed * RADIANS * (time - HOOK_TURN_START)
      this.x = hookOut.ending_phase - hookTurn.radius * Math.sin(angle)
      this.y = hookTurn.radius * (Math.cos(angle) - 1)
    } else {
      const since = time - HOOK_TURN_END
      const distance = since * (hookBack.speed + 0.5 * hookBack.acceleration * since)
      this.x = HOOK_BACK_X + distance * HOOK_BACK_COS
      this.y = HOOK_BACK_Y + distance * HOOK_BACK_SIN
    }
  }
}
