import { MurmuraError } from '@murmura/ecs-core'
import { show } from '@murmura/ecs-core/base'
import { Raster } from '../drawing/raster.ts'
import { Svg } from '../drawing/svg.ts'
import { writeAtomically } from '../io/files.ts'
import { drawPlot } from './draw-plot.ts'
import { checkPlot, type Plot } from './plot.ts'

/** Draws curves, points or a heat map with axes, into a `.png` or `.svg` file. Missing folders are made. */
export function savePlot(file: string, plot: Plot): void {
  if (!/\.(png|svg)$/i.test(file)) {
    throw new MurmuraError(`A plot's file name must end in .png or .svg, but it is ${show(file)}.`)
  }
  checkPlot(plot)
  const { width = 1200, height = 750 } = plot
  const surface = /\.svg$/i.test(file) ? new Svg(width, height) : new Raster(width, height)
  drawPlot(surface, plot)
  writeAtomically(file, surface instanceof Raster ? surface.toPng() : surface.toString())
}
