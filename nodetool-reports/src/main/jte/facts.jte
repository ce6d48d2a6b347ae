@import static dev.keywright.reports.text.TerminalText.safe
@import dev.keywright.reports.document.Block
@import dev.keywright.reports.html.Page
@param Block.Facts facts
<%-- A few short values are set as tiles; anything more, as a list. --%>
!{boolean tiles = facts.facts().size() <= 6 && facts.facts().stream().allMatch(fact -> fact.value().length() <= 22);}
<dl class="${tiles ? "tiles" : "facts"}">
@for(Block.Fact fact : facts.facts())
<div class="${Page.css(fact.tone())}"><dt>${safe(fact.label())}</dt><dd><b>@template.prose(fact.tone().marked(fact.value()))</b> <small>${safe(fact.note())}</small></dd></div>
@endfor
</dl>
