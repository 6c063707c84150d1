@param Page page
<section id="profiles">
  <h2>Profiles</h2>
  <div class="scroll">
    <table class="plain" aria-label="Profiles">
      <tr><th scope="col">Profile</th><th scope="col">What it is</th><th scope="col">What it declares</th></tr>
      @for(var profile : page.matrix.soundProfiles())
        <tr>
          <th scope="row"><code>${profile}</code></th>
          <td>${page.matrix.info(profile).description()}</td>
          <td class="muted">${String.join(", ", page.matrix.info(profile).guarantees())}</td>
        </tr>
      @endfor
    </table>
  </div>
</section>
