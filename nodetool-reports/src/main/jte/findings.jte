@import static dev.keywright.reports.text.TerminalText.safe
@import dev.keywright.core.finding.Finding
@import dev.keywright.reports.document.Findings
@import dev.keywright.reports.html.Page
@param Findings findings
<div class="findings">
@for(Finding finding : findings.findings())
<article class="finding ${Page.css(Findings.tone(finding))}">
<div class="fault">
<p class="about"><span class="badge">${Findings.tone(finding).marked(Findings.label(finding))}</span> <span>${safe(finding.rule())}</span>@if(finding.table() != null) <code>${safe(finding.table().dotted())}</code>@endif</p>
<p class="message">@template.prose(finding.message())</p>
@if(finding.key() != null)
<p class="key">Key <code>${safe(finding.key().display())}</code></p>
@endif
<ul>@for(String sentence : finding.evidence())<li>@template.prose(sentence)</li>@endfor</ul>
</div>
<div class="fix">
<p><span class="label">Fix</span> @template.prose(finding.fix())</p>
@if(finding.accepted() != null)
<p><span class="label">Accepted</span> @template.prose(finding.accepted())</p>
@endif
</div>
</article>
@endfor
</div>
