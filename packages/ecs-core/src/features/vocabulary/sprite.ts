import { component } from '../../api/component.ts'
import { bool, f32, i16, oneOf, u32 } from '../../api/fields.ts'

/**
 * How the three.js view draws an entity whose `Look` names a sprite or a sheet of them.
 *
 * - `frame`: of the sheet, unless the entity plays one of its clips.
 * - `angle`: radians on the screen, anticlockwise.
 * - `facesTravel`: it also turns so that its right side leads as it moves.
 * - `blend`: `add` brightens what is behind it, as fire does.
 * - `layer`: higher ones lie on top. Within a layer, nearer ones do.
 */
export const Sprite = component('core.Sprite', {
  frame: u32(),
  angle: f32(),
  facesTravel: bool(),
  opacity: f32(1),
  blend: oneOf(['normal', 'add']),
  layer: i16(),
})
