@import dev.waybill.ledger.results.Cell
@import dev.waybill.reports.summary.Words
@param Cell cell
@if(!cell.expectations().isEmpty())
  <h3>What was expected</h3>
  <table class="plain">
    @for(var each : cell.expectations())
      <tr><th scope="row">${Words.name(each.anomaly())}</th><td>${each.rule().label()}</td><td class="muted">${each.reason()}</td></tr>
    @endfor
  </table>
@endif
@if(!cell.settings().isEmpty())
  <h3>Effective settings</h3>
  <p class="settings">
    @for(var each : cell.settings().entrySet())
      <code>${each.getKey()}=${Page.abridged(each.getValue())}</code>
    @endfor
  </p>
@endif
@if(cell.rerun() != null)
  <h3>Run it again</h3>
  <pre>${cell.rerun()}</pre>
@endif
@if(!cell.logs().isEmpty())
  <p class="muted">Logs:
    @for(var log : cell.logs())
      <a href="${Page.link(log)}">${log}</a>
    @endfor
  </p>
@endif
