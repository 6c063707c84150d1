@param TimelineChart chart
<div class="scroll" tabindex="0" role="group" aria-label="Timeline">
  <svg class="timeline" viewBox="0 0 ${TimelineChart.WIDTH} ${chart.height()}" role="img" aria-label="${chart.description()}">
    @for(var band : chart.bands())
      <rect class="band" x="${band.x()}" y="${TimelineChart.TOP - 4}" width="${band.width()}" height="${TimelineChart.BOTTOM - TimelineChart.TOP + 4}"><title>${band.name()}</title></rect>
      @if(!band.label().isEmpty())
        <text class="fault" x="${band.labelX()}" y="14">${band.label()}</text>
      @endif
    @endfor
    @for(var tick : chart.countTicks())
      <path class="rule" d="M${TimelineChart.LEFT} ${tick.at()}H${TimelineChart.RIGHT}"></path><text class="end" x="${TimelineChart.LEFT - 8}" y="${tick.at() + 4}">${tick.label()}</text>
    @endfor
    @for(var tick : chart.timeTicks())
      <text class="middle" x="${tick.at()}" y="${TimelineChart.BOTTOM + 18}">${tick.label()}</text>
    @endfor
    <path class="backlog" d="${chart.backlog()}"></path>
    <path class="published" d="${chart.published()}"></path>
    <path class="handled" d="${chart.handled()}"></path>
    @for(var lane : chart.lanes())
      <g class="lane ${lane.tone()}"><text class="end" x="${TimelineChart.LEFT - 8}" y="${lane.y() + 4}">${lane.name()}</text><path d="${lane.path()}"></path></g>
    @endfor
  </svg>
</div>
<ul class="key"><li class="published">published</li><li class="handled">handled</li><li class="backlog">backlog</li><li class="band">fault</li></ul>
