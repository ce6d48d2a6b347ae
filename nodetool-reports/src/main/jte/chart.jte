@import static dev.keywright.reports.text.TerminalText.safe
@import dev.keywright.reports.document.Chart
@import dev.keywright.reports.html.ChartData
@param Chart chart
!{var data = ChartData.of(chart);}
<figure>
<figcaption>${safe(chart.title())}</figcaption>
<div class="plot" role="img" aria-label="${safe(chart.title())}" data-kind="${data.kind()}" data-chart="${data.json()}"></div>
<p class="legend">
@if(chart instanceof Chart.Ring ring)
<span>0<i class="ramp"></i>${ring.scaleText()}</span>
@if(ring.arcs().stream().anyMatch(Chart.Arc::flagged))
<span><i class="dot"></i>holds a partition over the limit</span>
@endif
@if(ring.arcs().stream().anyMatch(arc -> arc.value() == null))
<span><i class="dashes"></i>not measured</span>
@endif
@elseif(chart instanceof Chart.Heat)
<span class="scale"><i></i><b>1</b><b>10</b><b>100</b><b>1k</b><b>10k</b></span><span>the same scale in every report</span>
@else
<span>Each bar spans a doubling in size; counts are on a log scale.</span>
@endif
</p>
</figure>
