import { checkNumber } from '@murmura/ecs-core/base'

/** Refuses a width or a height, in pixels, that leaves no room to draw or would take too much memory. */
export function checkImageSize(place: string, size: { readonly width?: number; readonly height?: number }): void {
  for (const side of ['width', 'height'] as const) {
    if (size[side] !== undefined)
      checkNumber(`${place}: the ${side}`, size[side], { min: 240, max: 8192, integer: true })
  }
}
