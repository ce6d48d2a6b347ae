@import static dev.keywright.reports.text.TerminalText.safe
@import dev.keywright.reports.document.Block
@import dev.keywright.reports.html.Page
@param Page page
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${page.securityPolicy()}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${safe(page.document().title())} · Keywright</title>
<link rel="icon" href="data:,">
<style>$unsafe{page.style()}</style>
</head>
<body>
<div class="masthead">
<a class="brand" href="#top"><svg viewBox="0 0 32 20" aria-hidden="true"><circle cx="9" cy="10" r="6.5"></circle><path d="M15.5 10H30M24 10v6M29 10v4"></path></svg>Keywright</a>
<nav aria-label="Sections"></nav>
<button type="button" id="theme" title="Switch between light and dark" aria-label="Switch between light and dark"></button>
</div>
<main id="top" class="flow">
<header>
<h1>${safe(page.document().title())}</h1>
<p>@template.prose(page.document().subtitle())</p>
</header>
@for(Block block : page.document().blocks())
@template.block(block, 2)
@endfor
</main>
@for(String script : page.scripts())
<script>$unsafe{script}</script>
@endfor
</body>
</html>
