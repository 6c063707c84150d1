@import dev.waybill.reports.summary.Observation
@import java.util.List
@param List<Observation> evidence
@if(evidence.size() == 1)
  <a class="evidence" href="#${Page.anchor(evidence.get(0))}">${evidence.get(0).scenario()}</a>
@elseif(evidence.size() > 1)
  <details class="evidence">
    <summary>${evidence.size()} cells</summary>
    @for(var each : evidence)
      <a href="#${Page.anchor(each)}">${each.scenario()}</a>
    @endfor
  </details>
@endif
