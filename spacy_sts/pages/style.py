"""The style sheet of the running-text views.

Every rule is under `.sts-view`, which sets both its text colour and its background, so a notebook's
theme and the view do not disturb each other. No meaning rests on colour: each mark also has a
shape, and each row a label. The layout follows the view's own width, which in a notebook is not
the window's.
"""

STYLE = """<style>
.sts-view{--ink:#1c1e21;--paper:#fff;--soft:#565c64;--rule:#d3d7dc;--shade:#f3f4f6;--link:#0b57b0;
--old:#fde3d5;--old-line:#a8400c;--new:#d9eafc;--new-line:#0b57b0;--fact:#ffdf5e;
container-type:inline-size;box-sizing:border-box;margin:0;padding:1em;color:var(--ink);
background:var(--paper);font:16px/1.55 system-ui,sans-serif;overflow-wrap:anywhere;text-align:start}
@media screen and (prefers-color-scheme:dark){.sts-view{--ink:#e6e7e9;--paper:#121212;
--soft:#a9afb7;--rule:#3d4248;--shade:#202327;--link:#8dbdff;--old:#4d2a19;--old-line:#f5a274;
--new:#17375a;--new-line:#8dbdff}}
.sts-view h1{font-size:1.4em;line-height:1.3;margin:0 0 .4em;color:inherit}
.sts-view h2{font-size:1.1em;margin:1em 0 .3em;color:inherit}
.sts-view p{margin:.3em 0;text-align:start}
.sts-view ol{margin:.3em 0 .8em;padding-inline-start:2.2em}
.sts-view li{margin:.5em 0}
.sts-view li>span,.sts-view a{display:inline-block}
.sts-view a{color:var(--link);text-decoration:underline}
.sts-view :focus-visible,.sts-view :target{outline:3px solid var(--link);outline-offset:1px}
.sts-view del{background:var(--old);text-decoration:line-through 1px var(--old-line)}
.sts-view ins,.sts-view u{background:var(--new);text-decoration:underline 2px var(--new-line);
text-underline-offset:.2em}
.sts-view i{font-style:normal;text-decoration:underline dotted 2px var(--soft);
text-underline-offset:.2em}
.sts-view mark{background:var(--fact);color:#000;font-weight:700;padding:0 .15em;
border:2px solid #000;border-radius:3px;-webkit-box-decoration-break:clone;
box-decoration-break:clone}
.sts-view .sts-note{color:var(--soft);font-size:.875em}
.sts-view .sts-note del,.sts-view .sts-note ins,.sts-view .sts-note u{color:var(--ink)}
.sts-view .sts-row{display:grid;grid-template-columns:1fr 1fr;gap:0 2em;padding:.5em .6em;
border-top:1px solid var(--rule);border-inline-start:4px solid transparent;scroll-margin-top:3em}
.sts-view .sts-row>*{min-width:0}
.sts-view .sts-has-fact{border-inline-start-color:var(--ink)}
.sts-view .sts-names{position:sticky;top:0;margin-top:1em;background:var(--paper);font-weight:700;
border-top:0;border-bottom:2px solid var(--ink)}
.sts-view .sts-labels{grid-column:1/-1;font-size:.875em;font-weight:700}
.sts-view .sts-right,.sts-view .sts-new>.sts-labels{grid-column:-2/-1}
.sts-view .sts-place{display:block;color:var(--soft);font-size:.8em}
.sts-view .sts-file,.sts-view .sts-both{display:none}
.sts-view .sts-dropped,.sts-view .sts-added{text-decoration:none}
.sts-view summary{display:list-item;padding:.5em .9em;border-top:1px solid var(--rule);
background:var(--shade);color:var(--soft);font-size:.875em;cursor:pointer}
.sts-view .sts-remark{margin:.6em 0;padding:.4em .8em;border:2px solid var(--ink)}
.sts-view nav ul{margin:.4em 0 .8em;padding-inline-start:1.2em}
.sts-view nav li{margin:.25em 0}
.sts-view nav a{display:inline}
.sts-view .sts-group{margin:.7em 0}
.sts-view .sts-group>summary{padding:.4em .6em;color:var(--ink);font-size:1em}
.sts-view .sts-group h2{display:inline;font-size:1.05em}
.sts-view .sts-group ol{margin:0;padding:0;list-style:none}
.sts-view .sts-group li{display:grid;grid-template-columns:11em minmax(0,52em);gap:0 1em;margin:0;
padding:.45em .6em;border-top:1px solid var(--rule)}
.sts-view .sts-where{font-size:.875em;padding-top:.15em}
.sts-view .sts-group mark{border-width:1px}
.sts-view del mark{text-decoration:line-through 1px #000}
@container (max-width:34em){
.sts-view .sts-group li{grid-template-columns:minmax(0,1fr);padding-inline:0}
.sts-view .sts-row{grid-template-columns:1fr;gap:.5em;padding-inline:.4em 0}
.sts-view .sts-names,.sts-view .sts-copy>.sts-left,
.sts-view .sts-copy .sts-file{display:none}
.sts-view .sts-file,.sts-view .sts-copy .sts-both{display:inline;font-weight:700}}
@media print{.sts-view{padding:0;font-size:10.5pt;print-color-adjust:exact}
.sts-view .sts-names{position:static;break-after:avoid}
.sts-view .sts-row,.sts-view li{break-inside:avoid}}
</style>"""
