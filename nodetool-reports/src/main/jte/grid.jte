@import static dev.keywright.reports.text.TerminalText.safe
@import dev.keywright.reports.document.Cell
@import dev.keywright.reports.document.Grid
@import dev.keywright.reports.html.Page
@import java.util.stream.IntStream
@param Grid grid
!{var numeric = IntStream.range(0, grid.headings().size()).mapToObj(grid::numeric).toList();}
<div class="grid"><div class="scroll" tabindex="0"><table>
<thead><tr>
@for(int column = 0; column < numeric.size(); column++)
<th scope="col" class="${numeric.get(column) ? "figure" : "words"}"><button type="button">${safe(grid.headings().get(column))}</button></th>
@endfor
</tr></thead>
<tbody>
@for(var row : grid.rows())
<tr>
@for(int column = 0; column < numeric.size(); column++)
!{Cell cell = row.get(column); String text = cell.tone().marked(safe(cell.text()));}
<td class="${numeric.get(column) ? "figure " : ""}${Page.css(cell.tone())}" data-order="${cell.order()}">@if(cell.code())<code>${text}</code>@else${text}@endif@if(cell.where() != null)<button type="button" class="copy" title="${cell.where()}">WHERE</button>@endif</td>
@endfor
</tr>
@endfor
</tbody>
</table></div></div>
