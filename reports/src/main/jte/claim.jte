@import dev.waybill.reports.summary.Claim
@param Claim claim
!{var evidence = claim.evidence();}
<b class="answer ${Page.cssClass(claim.answer())}">${claim.answer().text()}</b>
@template.evidence(evidence)
