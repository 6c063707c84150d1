@import dev.waybill.reports.summary.Claim
@import dev.waybill.reports.summary.Guarantee
@param Page page
@param Guarantee guarantee
@param String profile
!{var claim = guarantee.of(page.matrix, profile);}
<b class="answer ${Page.cssClass(claim.answer())}">${claim.answer().text()}</b>
@template.evidence(claim.evidence())
@if(claim.answer() != Claim.Answer.YES)
  @for(var variant : page.variantsWith(guarantee, profile))
    <a class="evidence variant" href="#${Page.anchor(guarantee.of(page.matrix, variant).evidence().get(0))}">yes on ${variant}</a>
  @endfor
@endif
