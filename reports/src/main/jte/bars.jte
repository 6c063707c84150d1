@import java.util.List
@param String title
@param List<Bar> bars
@if(!bars.isEmpty())
  <table class="bars">
    <caption>${title}</caption>
    @for(var bar : bars)
      <tr>
        <th scope="row">${bar.label()}</th>
        <td class="bar"><svg aria-hidden="true"><rect class="pale" width="${Bar.percent(bar.paleShare())}" height="100%"></rect><rect width="${Bar.percent(bar.share())}" height="100%"></rect></svg></td>
        <td>${bar.value()} <b>${bar.warning()}</b></td>
      </tr>
    @endfor
  </table>
@endif
