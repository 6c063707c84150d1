@import dev.waybill.reports.summary.Observation
@import dev.waybill.reports.summary.Words
@param Page page
@param Observation observation
!{var cell = observation.worst();}
<dialog id="${Page.anchor(observation)}" aria-label="${cell.scenario()} on ${cell.profile()}">
  <header>
    <div>
      <h2><code>${cell.scenario()}</code> on <code>${cell.profile()}</code></h2>
      <p>${cell.question()}</p>
    </div>
    <a class="close" href="#close">Close</a>
  </header>
  <div class="body">
    <p class="outcome ${Page.cssClass(observation)}"><span>${observation.text()}</span>
      <small>${cell.reason() != null ? Page.abridged(cell.reason()) : "As expected: the profile kept its own declaration."}</small>
    </p>
    @if(cell.cause() != null || cell.fix() != null)
      <dl class="why">
        @if(cell.cause() != null)
          <dt>Cause</dt><dd>${cell.cause()}</dd>
        @endif
        @if(cell.fix() != null)
          !{var mended = page.fixOf(cell);}
          <dt>Fix</dt>
          <dd>${cell.fix().text()}
            @if(mended.isPresent())
              <a href="#${Page.anchor(mended.get())}">${mended.get().profile()}: ${mended.get().text()}</a>
            @endif
          </dd>
        @endif
      </dl>
    @endif
    @if(cell.conclusive() || cell.timeline() != null)
      <dl class="figures">
        @for(var figure : Figures.of(cell))
          <div class="${figure.tone()}"><dt>${figure.label()}</dt><dd>${figure.value()}<small>${figure.detail()}</small></dd></div>
        @endfor
      </dl>
    @endif
    @if(cell.timeline() != null)
      @template.timeline(new TimelineChart(cell.timeline()))
    @endif
    @template.story(cell)
    @if(observation.runs().size() > 1 || cell.origin() != null)
      <h3>Runs</h3>
      <table class="plain">
        @for(var run : observation.runs())
          <tr><th scope="row">${run.repeat()}${run.repeat() == cell.repeat() ? ", shown here" : ""}</th><td>${Words.verdict(run.verdict())}</td><td>${String.join(", ", Observation.phrases(run))}</td><td class="muted">${run.origin()}</td></tr>
        @endfor
      </table>
    @endif
    @template.setup(cell)
  </div>
</dialog>
