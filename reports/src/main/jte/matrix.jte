@param Page page
<ul class="legend">
  <li class="loss"><span>lost or unexpected, even if declared</span></li>
  <li class="untidy"><span>duplicated, reordered or dead-lettered</span></li>
  <li class="clean"><span>each message once, in order</span></li>
  <li>Open a cell for its story.</li>
</ul>
<div class="scroll">
  <table class="grid matrix" aria-label="What was observed, by scenario and profile">
    <thead>
      <tr>
        <th scope="col">When this happens</th>
        @for(var profile : page.matrix.columns())
          <th scope="col"><code>${profile}</code><small>${page.lossRecord(profile)}</small></th>
        @endfor
      </tr>
    </thead>
    @for(var scenario : page.matrix.rows())
      !{var variants = page.matrix.variants(scenario);}
      <tbody>
        <tr>
          <th scope="row" rowspan="${variants.isEmpty() ? 1 : 2}"><code>${scenario}</code><small>${page.question(scenario)}</small></th>
          @for(var profile : page.matrix.columns())
            !{var observation = page.matrix.at(scenario, profile);}
            @if(observation.isPresent())
              <td>@template.square(observation.get())</td>
            @else
              <td class="unpaired">not run</td>
            @endif
          @endfor
        </tr>
        @if(!variants.isEmpty())
          <tr>
            <td colspan="${page.matrix.columns().size()}">
              <div class="variants">
                <small>Variants</small>
                @for(var variant : variants)
                  @template.square(variant, true)
                @endfor
              </div>
            </td>
          </tr>
        @endif
      </tbody>
    @endfor
  </table>
</div>
