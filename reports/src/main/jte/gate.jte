@param Page page
@if(!page.demands.lines().isEmpty())
  <div class="gate ${Page.cssClass(page.demands.outcome())}">
    @for(var point : page.demands.points())
      <p>${Page.abridged(point.headline())}</p>
      @if(!point.details().isEmpty())
        <ul>
          @for(var detail : Page.abridged(point.details()))
            <li>${detail}</li>
          @endfor
        </ul>
      @endif
    @endfor
  </div>
@endif
