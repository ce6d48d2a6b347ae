@import static dev.keywright.reports.text.TerminalText.safe
@import dev.keywright.reports.document.Block
@import dev.keywright.reports.document.KeyedColumn
@param Block.Chebotko diagram
<figure class="wide">
<div class="chebotko">
@for(Block.Served served : diagram.tables())
<div class="served">
<div class="queries">@for(String query : served.queries())<code>${safe(query)}</code>@endfor</div>
<table>
<caption>${safe(served.table().name().name())}</caption>
@for(KeyedColumn column : KeyedColumn.of(served.table()))
<tr data-mark="${column.mark()}"><td>${safe(column.name())}</td><td>${safe(column.type())}</td><td>${column.mark()}</td></tr>
@endfor
</table>
</div>
@endfor
</div>
<p class="legend">${KeyedColumn.LEGEND}</p>
</figure>
