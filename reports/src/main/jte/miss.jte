@import dev.waybill.reports.summary.Guarantee
@param Page page
@param Guarantee missed
@param String profile
!{var evidence = missed.of(page.matrix, profile).evidence();}
!{var others = page.variantsWith(missed, profile);}
<small>
  @if(evidence.isEmpty())
    declares no ${missed.decisiveScenario()}
  @else
    <a href="#${Page.anchor(evidence.get(0))}">${evidence.get(0).scenario()}</a>
  @endif
  @if(!others.isEmpty())
    (passed by ${String.join(", ", others)})
  @endif
</small>
