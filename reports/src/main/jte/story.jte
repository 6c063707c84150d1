@import dev.waybill.ledger.results.Cell
@import dev.waybill.reports.summary.Words
@param Cell cell
<div class="columns">
  <div>
    @if(cell.fault().fired() || !cell.fault().evidence().isEmpty())
      <h3>${cell.fault().fired() ? "Proof that the fault fired" : "The fault did not fire"}</h3>
      <ul>
        @for(var line : Page.abridged(cell.fault().evidence()))
          <li>${line}</li>
        @endfor
        @if(cell.fault().seconds() > 0)
          <li>It lasted ${Words.seconds(cell.fault().seconds())}.</li>
        @endif
      </ul>
    @endif
    @if(!cell.observations().isEmpty())
      <h3>Also observed</h3>
      <ul>
        @for(var line : Page.abridged(cell.observations()))
          <li>${line}</li>
        @endfor
      </ul>
    @endif
    @if(!cell.examples().isEmpty())
      <h3>Example ids</h3>
      <ul>
        @for(var each : cell.examples().entrySet())
          <li>${Words.name(each.getKey())}: ${String.join(", ", Page.abridged(each.getValue()))}</li>
        @endfor
      </ul>
    @endif
  </div>
  @if(cell.life() != null)
    <div>
      <h3>The life of message ${cell.life().id()}</h3>
      <ol class="life">
        @for(var step : cell.life().steps())
          <li data-event="${step.event()}"><time>${Words.moment(step.seconds())}</time> <b>${Page.verb(step)}</b> ${step.who()}</li>
        @endfor
        @if(cell.lost() > 0)
          <li data-event="lost"><time>the end</time> <b>never handled</b> ${cell.groups() > 1 ? "by at least one group" : ""}</li>
        @endif
      </ol>
    </div>
  @endif
</div>
