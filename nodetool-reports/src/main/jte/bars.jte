@import static dev.keywright.reports.text.TerminalText.safe
@import dev.keywright.reports.document.Block
@import dev.keywright.reports.html.Page
@param Block.Bars bars
!{double full = bars.full();}
<figure>
<figcaption>${safe(bars.title())}</figcaption>
<div class="bars">
@for(Block.Bar bar : bars.bars())
<span class="name">${safe(bar.label())}</span><span class="track ${Page.css(bar.tone())}">@if(bar.value() > 0)<i style="width:${Page.percent(bar.value() / full)}"></i>@endif@if(bars.limit() != null)<u style="left:${Page.percent(bars.limit().value() / full)}"></u>@endif</span><span class="figure ${Page.css(bar.tone())}">${bar.tone().marked(safe(bar.text()))}</span>
@endfor
</div>
@if(bars.limit() != null)
<p class="legend"><span><i class="dashes"></i>${safe(bars.limit().label())} ${safe(bars.limit().text())}</span></p>
@endif
</figure>
