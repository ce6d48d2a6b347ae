@import static dev.keywright.reports.text.TerminalText.safe
@import dev.keywright.reports.document.*
@import dev.keywright.reports.html.Page
@param Block block
@param int level
@if(block instanceof Block.Section section)
@template.section(section, level)
@elseif(block instanceof Block.Detail detail)
<details><summary>${safe(detail.title())}</summary><div class="flow">
@for(Block inner : detail.blocks())
@template.block(inner, Math.max(3, level))
@endfor
</div></details>
@elseif(block instanceof Block.Beside beside)
<div class="beside" style="--rows:${1 + Math.max(beside.left().blocks().size(), beside.right().blocks().size())}">
@template.section(beside.left(), Math.max(3, level))
@template.section(beside.right(), Math.max(3, level))
</div>
@elseif(block instanceof Headline headline)
<div class="headline ${Page.css(headline.tone())}"><span class="mark" aria-hidden="true">${headline.tone().marked("").strip()}</span><div><strong>${safe(headline.text())}</strong><p>@template.prose(headline.detail())</p></div></div>
@elseif(block instanceof Block.Paragraph paragraph)
<p>@template.prose(paragraph.text())</p>
@elseif(block instanceof Block.Note note)
<p class="note">@template.prose(note.text())</p>
@elseif(block instanceof Block.Bullets bullets)
<ul>@for(String item : bullets.items())<li>@template.prose(item)</li>@endfor</ul>
@elseif(block instanceof Block.Steps steps)
<ol>@for(String item : steps.items())<li>@template.prose(item)</li>@endfor</ol>
@elseif(block instanceof Block.Facts facts)
@template.facts(facts)
@elseif(block instanceof Grid grid)
@template.grid(grid)
@elseif(block instanceof Block.Code code)
@template.code(code.text())
@elseif(block instanceof Findings findings)
@template.findings(findings)
@elseif(block instanceof Block.Bars bars)
@template.bars(bars)
@elseif(block instanceof Block.Hint hint)
<div class="hint"><p>@template.prose(hint.text())</p>@template.code(hint.command())</div>
@elseif(block instanceof Block.Chebotko diagram)
@template.chebotko(diagram)
@elseif(block instanceof Chart chart)
@template.chart(chart)
@endif
