@import dev.waybill.reports.summary.Guarantee
@import dev.waybill.reports.summary.Job
@param Page page
<section id="jobs">
  <h2>Which one for my job</h2>
  <p class="lead">Each job needs some of the guarantees above. A profile fits once these results show all of them.</p>
  <div class="cards">
    @for(var job : Job.ALL)
      !{var proven = page.fits(job, Job.Fit::proven);}
      <article>
        <h3>${job.title()}</h3>
        <p>${job.why()}</p>
        <p class="needs">Needs: ${String.join("; ", job.needs().stream().map(Guarantee::asNeed).toList())}.</p>
        <ul class="fits">
          @for(var fit : proven)
            <li><b class="answer yes">fits</b><div><code>${fit.profile()}</code></div></li>
          @endfor
          @for(var fit : page.fits(job, each -> !each.proven() && !each.ruledOut()))
            <li><b class="answer inconclusive">open</b><div><code>${fit.profile()}</code> <small>not shown by ${String.join(", ", fit.unproven().stream().map(Guarantee::decisiveScenario).toList())} yet</small></div></li>
          @endfor
          @for(var fit : page.fits(job, Job.Fit::ruledOut))
            <li><b class="answer no">no</b><div><code>${fit.profile()}</code>
              @for(var missed : fit.missed())
                !{var against = missed.of(page.matrix, fit.profile()).evidence().get(0);}
                !{var others = page.variantsWith(missed, fit.profile());}
                <small><a href="#${Page.anchor(against)}">${against.scenario()}</a>${others.isEmpty() ? "" : " (but see " + String.join(", ", others) + ")"}</small>
              @endfor
            </div></li>
          @endfor
        </ul>
      </article>
    @endfor
  </div>
</section>
