@import static dev.keywright.reports.text.TerminalText.safe
@import dev.keywright.reports.document.Block
@param Block.Section section
@param int level
<section class="flow level-${level}">
@if(level == 2)<h2>${safe(section.title())}</h2>@elseif(level == 3)<h3>${safe(section.title())}</h3>@else<h4>${safe(section.title())}</h4>@endif
@for(Block block : section.blocks())
@template.block(block, level + 1)
@endfor
</section>
