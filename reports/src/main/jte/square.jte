@import dev.waybill.reports.summary.Observation
@param Observation observation
@param boolean named = false
<a class="square ${Page.cssClass(observation)}" href="#${Page.anchor(observation)}" aria-label="${observation.scenario()} on ${observation.profile()}: ${observation.text()}">
  @if(named)
    <code>${observation.profile()}</code>
  @endif
  @if(observation.violated())
    <b class="stamp">Violated</b>
  @endif
  @for(var phrase : observation.phrases())
    <span>${phrase.replace(" of ", " of\u00a0")}</span>
  @endfor
  @if(!Figures.whereabouts(observation.worst()).isEmpty())
    <small>${Figures.whereabouts(observation.worst())}</small>
  @endif
</a>
