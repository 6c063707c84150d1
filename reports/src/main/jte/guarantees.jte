@import dev.waybill.reports.summary.Claim
@import dev.waybill.reports.summary.Guarantee
@param Page page
<section id="guarantees">
  <h2>Guarantees</h2>
  <p class="lead">Derived from the cells above, not from documentation. Each claim links to the cells behind it.</p>
  <div class="scroll">
    <table class="grid guarantees" aria-label="Guarantees by profile">
      <thead>
        <tr>
          <th scope="col">Guarantee</th>
          @for(var profile : page.matrix.columns())
            <th scope="col"><code>${profile}</code></th>
          @endfor
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">Delivery</th>
          @for(var profile : page.matrix.columns())
            <td><b class="answer">${Guarantee.delivery(page.matrix, profile)}</b> @template.evidence(Guarantee.deliveryEvidence(page.matrix, profile))</td>
          @endfor
        </tr>
      </tbody>
      @for(var guarantee : Guarantee.values())
        <tbody>
          <tr>
            <th scope="row">${guarantee.title()}</th>
            @if(page.isUntested(guarantee))
              <td colspan="${page.matrix.columns().size()}"><b class="answer not-tested">not tested</b> <small>The scenario <code>${guarantee.decisiveScenario()}</code> decides this.</small></td>
            @else
              @for(var profile : page.matrix.columns())
                <td>@template.claim(page, guarantee, profile)</td>
              @endfor
            @endif
          </tr>
        </tbody>
      @endfor
    </table>
  </div>
  @if(!page.variants().isEmpty())
    <h3>Variants</h3>
    <p class="lead">A variant runs only where it differs from its main profile. What is not listed was not tested.</p>
    <div class="cards small">
      @for(var profile : page.variants())
        <article>
          <h4><code>${profile}</code></h4>
          <p class="needs">${page.matrix.info(profile).description()}</p>
          @for(var guarantee : Guarantee.values())
            !{var claim = guarantee.of(page.matrix, profile);}
            @if(claim.answer() != Claim.Answer.NOT_TESTED)
              <div>${guarantee.title()}: <a class="answer ${Page.cssClass(claim.answer())}" href="#${Page.anchor(claim.evidence().get(0))}">${claim.answer().text()}</a></div>
            @endif
          @endfor
          <p class="ran">Ran in
            @for(var each : page.matrix.ofProfile(profile))
              <a href="#${Page.anchor(each)}">${each.scenario()}</a>
            @endfor
          </p>
        </article>
      @endfor
    </div>
  @endif
</section>
