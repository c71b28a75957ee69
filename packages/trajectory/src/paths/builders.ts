import { checkFunction, checkName, checkOptions } from '@murmura/ecs-core/base'
import type { BasicPath } from './basic-path.ts'
import { type BezierOptions, BezierPath } from './bezier.ts'
import { type CircleOptions, CirclePath } from './circle.ts'
import type { PathTypeOptions } from './custom.ts'
import { HolderPath } from './holders.ts'
import { type LinearOptions, LinearPath } from './linear.ts'
import { ParamReader, Place } from './param-reader.ts'
import type { Path, PathLike } from './path.ts'
import { finished, readPath, registerType } from './read-path.ts'
import { type VelaccelOptions, VelaccelPath } from './velaccel.ts'

function basic(builder: string, options: object, make: (param: ParamReader) => BasicPath): Path {
  return finished(new ParamReader(options, new Place(`${builder}()`), true), make)
}

function holder(builder: string, type: HolderPath['type'], children: readonly PathLike[]): Path {
  const place = new Place(`${builder}()`)
  const paths = children.map((child, index) => readPath(child, place.inside('children').inside(index)))
  return new HolderPath(type, paths, place)
}

/** A straight line, at a speed that may change steadily. */
export function linear(options: LinearOptions): Path {
  return basic('linear', options, (param) => new LinearPath(param, { direction: 0 }))
}

/** A circle through the starting point. */
export function circle(options: CircleOptions): Path {
  return basic('circle', options, (param) => new CirclePath(param))
}

/** A parabola: a velocity and a constant acceleration. */
export function velaccel(options: VelaccelOptions): Path {
  return basic('velaccel', options, (param) => new VelaccelPath(param))
}

/** A chain of cubic curves, followed at a speed that is measured along the curve. It ends at the last point. */
export function bezier(options: BezierOptions): Path {
  return basic('bezier', options, (param) => new BezierPath(param))
}

/** Its children one after another, each from where the last one stopped. */
export function sequence(...children: readonly PathLike[]): Path {
  return holder('sequence', 'sequence_holder', children)
}

/** Its children all at once, with their displacements added up. It ends with the last of them. */
export function blend(...children: readonly PathLike[]): Path {
  return holder('blend', 'blend_holder', children)
}

/** Checks `{ type, param }` data, such as an imported trajectory file, and makes its path. */
export function toPath(data: PathLike): Path {
  return readPath(data, new Place('toPath()'))
}

/**
 * Adds a type of path that then works wherever the built-in ones do, files included, and returns its builder.
 * A name that is taken is replaced, for the data that is read from then on.
 */
export function pathType<Param extends object>(name: string, options: PathTypeOptions<Param>): (param: Param) => Path {
  checkName('A path type', name)
  checkOptions(`Path type "${name}"`, options, ['validate', 'create'])
  checkFunction(`Path type "${name}": "create"`, options.create)
  registerType(name, options)
  return (param) => readPath({ type: name, param }, new Place(`${name}()`))
}
