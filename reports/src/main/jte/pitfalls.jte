@param Page page
<section id="pitfalls">
  <h2>Pitfalls</h2>
  <p class="lead">Clients as tutorials write them, each beside the profile that mends it under the same fault.</p>
  <div class="scroll">
    <table class="grid pitfalls" aria-label="Pitfalls">
      <thead>
        <tr><th scope="col">The mistake</th><th scope="col">Scenario</th><th scope="col">With the mistake</th><th scope="col">Mended</th></tr>
      </thead>
      @for(var pitfall : page.matrix.pitfalls())
        !{var mended = page.matrix.fixOf(pitfall);}
        <tbody>
          <tr>
            <th scope="row"><code>${pitfall.profile()}</code><small>${pitfall.profileInfo().description()}</small></th>
            <td><code>${pitfall.scenario()}</code></td>
            <td>@template.square(pitfall)</td>
            @if(mended.isPresent())
              <td>@template.square(mended.get(), true)</td>
            @else
              <td class="unpaired">${pitfall.profileInfo().fixedBy()} not run</td>
            @endif
          </tr>
        </tbody>
      @endfor
    </table>
  </div>
</section>
