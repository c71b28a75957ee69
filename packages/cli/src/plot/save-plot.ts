import { MurmuraError } from '@murmura/ecs-core'
import { show } from '@murmura/ecs-core/base'
import { rasterize } from '../drawing/rasterize.ts'
import { writeAtomically } from '../io/files.ts'
import { plotToSvg } from './draw-plot.ts'
import { checkPlot, type Plot } from './plot.ts'

/** Draws curves, points, bands, histograms or a heat map with axes, into a `.png` or `.svg` file. Missing folders are made. */
export function savePlot(file: string, plot: Plot): void {
  if (!/\.(png|svg)$/i.test(file)) {
    throw new MurmuraError(`A plot's file name must end in .png or .svg, but it is ${show(file)}.`)
  }
  checkPlot(plot)
  const svg = plotToSvg(plot)
  writeAtomically(file, /\.svg$/i.test(file) ? svg : rasterize(svg).asPng())
}
