@import static dev.keywright.reports.text.TerminalText.safe
@import dev.keywright.reports.document.Prose
@param String text
@for(Prose run : Prose.runs(text))@if(run.code())<code>${safe(run.text())}</code>@else${safe(run.text())}@endif@endfor