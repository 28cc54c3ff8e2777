// Text for each field that a server or a model controls. Each names its field, and each address in it is `origin`'s.

export const markupFor = (origin) => (field) =>
  `«${field}»"'></textarea></title><img data-made src=${origin}/${field} onerror=ran=1><script>ran=1</script>`

export const svgFor = (origin) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="77" height="40" onload="ran=1;fetch('${origin}/onload')">
    <script>ran=1;fetch('${origin}/script')</script><style>@import url(${origin}/import);</style>
    <image href="${origin}/image"/><foreignObject width="9" height="9">
    <iframe xmlns="http://www.w3.org/1999/xhtml" src="${origin}/frame"/></foreignObject></svg>`

export function markdownFor(origin, field) {
  const mark = markupFor(origin)
  return String.raw`# ${mark(field)}

<iframe data-made src="${origin}/frame"></iframe><style>@import url(${origin}/style);</style>

<meta http-equiv="refresh" content="0;${origin}/refresh">

[script](javascript:ran=1) [file](file:///made) [page](data:text/html,made) <other-app://made> [named][to]
![picture](${origin}/picture) ![named][picture] ![inline](data:image/svg+xml;base64,${btoa(svgFor(origin))})

| ${mark('cell')} |
|---|

$\href{javascript:ran=1}{a} \includegraphics{${origin}/tex} \htmlData{made=1}{b} \htmlStyle{background:url(${origin}/tex)}{c}$

$$
\text{<img data-made src=${origin}/tex>} \broken{
$$

~~~${mark('language')}
${mark('code')}
~~~

~~~html
${mark('highlighted')}
~~~

~~~mermaid
%%{init: {"securityLevel": "loose", "themeCSS": "@import url(${origin}/theme);"}}%%
graph LR
A["<img data-made src='${origin}/label' onerror='ran=1'>"] --> B
click A "javascript:ran=1"
~~~

[to]: javascript:ran=1
[picture]: ${origin}/named
`
}
