@import dev.waybill.reports.summary.Words
@param Page page
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${page.securityPolicy()}">
<title>Waybill report</title>
<style>$unsafe{page.style}</style>
</head>
<body>
<header class="top">
  <span class="brand">Waybill</span>
  <nav aria-label="Sections">
    @if(!page.matrix.pitfalls().isEmpty())
      <a href="#pitfalls">Pitfalls</a>
    @endif
    @if(!page.matrix.columns().isEmpty())
      <a href="#guarantees">Guarantees</a>
      <a href="#jobs">Which one for my job</a>
    @endif
    @if(!page.results.benchmarks().isEmpty())
      <a href="#speed">Speed</a>
    @endif
    @if(!page.results.cells().isEmpty())
      <a href="#profiles">Profiles</a>
    @endif
  </nav>
</header>
<main>
  <h1>${page.results.cells().isEmpty() ? "How fast is each one?" : "Which of these loses my messages, and when?"}</h1>
  <p class="facts">
    @if(!page.results.cells().isEmpty())
      <strong>${Words.verdicts(page.results)}</strong> ·
    @endif
    ${String.join(" · ", Words.run(page.results))}
  </p>
  @if(page.results.quick())
    <p class="facts">${Words.quick()}</p>
  @endif
  @template.gate(page)
  @template.troubles(page)
  @if(!page.matrix.rows().isEmpty())
    @template.matrix(page)
  @endif
  @if(!page.matrix.pitfalls().isEmpty())
    @template.pitfalls(page)
  @endif
  @if(!page.matrix.columns().isEmpty())
    @template.guarantees(page)
    @template.jobs(page)
  @endif
  @if(!page.results.benchmarks().isEmpty())
    <section id="speed">
      <h2>Speed</h2>
      <p class="lead">End to end, with every message checked. Compare figures only within one machine and one run.</p>
      <div class="charts">
        @template.bars("Messages a second", Bar.throughput(page.results.benchmarks()))
        @template.bars("Latency: median / 99th percentile", Bar.latency(page.results.benchmarks()))
      </div>
    </section>
  @endif
  @if(!page.results.cells().isEmpty())
    @template.profiles(page)
  @endif
</main>
@for(var observation : page.matrix.all())
  @template.cell(page, observation)
@endfor
<script>$unsafe{page.script}</script>
</body>
</html>
