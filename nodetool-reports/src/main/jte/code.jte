@import dev.keywright.reports.text.TerminalText
@param String text
<div class="code"><pre>${TerminalText.safeLines(text).stripTrailing()}</pre><button type="button" class="copy">Copy</button></div>
