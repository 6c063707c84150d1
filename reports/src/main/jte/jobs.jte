@import dev.waybill.reports.summary.Guarantee
@import dev.waybill.reports.summary.Job
@param Page page
<section id="jobs">
  <h2>Which one for my job</h2>
  <p class="lead">Each job needs some of the guarantees above. A profile fits once these results show all of them.</p>
  <div class="cards">
    @for(var job : Job.ALL)
      <article>
        <h3>${job.title()}</h3>
        <p>${job.why()}</p>
        <p class="needs">Needs: ${String.join("; ", job.needs().stream().map(Guarantee::asNeed).toList())}.</p>
        <ul class="fits">
          @for(var alike : page.fits(job))
            !{var fit = alike.get(0);}
            <li>
              <b class="answer ${fit.ruledOut() ? "no" : fit.proven() ? "yes" : "inconclusive"}">${fit.ruledOut() ? "no" : fit.proven() ? "fits" : "so far"}</b>
              <div>
                @for(var each : alike)
                  <code>${each.profile()}</code>
                @endfor
                @if(!fit.ruledOut() && !fit.proven())
                  <small>still to show: ${String.join(", ", fit.unproven().stream().map(Guarantee::decisiveScenario).toList())}</small>
                @endif
                @for(var each : alike)
                  @for(var caveat : job.caveats(page.matrix, each.profile()))
                    <small>but <a href="#${Page.anchor(caveat)}">${caveat.scenario()} on ${caveat.profile()}</a>: ${caveat.text()}</small>
                  @endfor
                @endfor
                @for(var missed : fit.missed())
                  @template.miss(page, missed, fit.profile())
                @endfor
              </div>
            </li>
          @endfor
        </ul>
      </article>
    @endfor
  </div>
</section>
