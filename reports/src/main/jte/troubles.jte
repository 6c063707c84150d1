@import dev.waybill.reports.summary.Words
@param Page page
!{var troubles = page.matrix.troubles();}
@if(!troubles.isEmpty())
  <details class="troubles" open="${troubles.size() <= 3}">
    <summary>${Words.count(troubles.size(), "cell")} to look at: violated or inconclusive</summary>
    <ul>
      @for(var cell : troubles)
        <li><b>${cell.verdict().label()}</b> <a href="#${Page.anchor(page.matrix.at(cell.scenario(), cell.profile()).orElseThrow())}">${Words.cell(cell)}</a>: ${Page.abridged(cell.reason())}</li>
      @endfor
    </ul>
  </details>
@endif
