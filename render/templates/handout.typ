<#- The blocks are described in docs/handouts.md. `room` is the width of the line, in em. -#>
<% macro inline(items) %>
  <% for item in items %>
    <% if item.kind == "text" %><< item.text >>
    <%- elif item.kind == "math" %>#formula(short: << (item.nodes | width < 10) | lower | safe >>, tall: << item.nodes | is_tall | lower | safe >>, $<< item.nodes | math >>$);<% if not loop.last and loop.nextitem.kind == "text" and loop.nextitem.text[:1] in "，。；：、）" %>#sym.wj;<% endif %>
    <%- elif item.kind == "code" %>#raw(<< string(item.text) >>);
    <%- elif item.kind == "emphasis" %>#emph[<< inline(item.content) >>];
    <%- elif item.kind == "strong" %>#strong[<< inline(item.content) >>];
    <%- elif item.kind == "link" %>#link(<< string(item.address) >>)[<< inline(item.content) >>];
    <%- elif item.kind == "reference" %>#reference(<< string(item.number) >>, << string(item.anchor) >>);
    <%- endif %>
  <% endfor %>
<% endmacro %>

<% macro points(pairs) %>
(<% for x, y in pairs %>(<< x | safe >>, << y | safe >>), <% endfor %>)
<%- endmacro %>

<% macro ticks(pairs) %>
(<% for at, label in pairs %>(<< at | safe >>, [<< label >>]), <% endfor %>)
<%- endmacro %>

<% macro body(blocks, room) %>
  <% for block in blocks %>
    <% if block.kind == "heading" %>
#heading(level: << block.level | safe >>)[<< inline(block.content) >>]
    <% elif block.kind == "paragraph" and (block.runs_on or block.ragged) %>
#block(sticky: << block.runs_on | lower | safe >>, width: 100%, par(<% if block.ragged %>justify: false<% endif %>)[<< inline(block.content) >>])
    <% elif block.kind == "paragraph" %>
<< inline(block.content) >>
    <% elif block.kind == "display" %>
#equations(
      <% for line in block.lines | fitted(room) %>
  ($<< line.left | math >>$, $<< line.right | math >>$, << string(line.number) >>, << string(line.anchor) >>),
      <% endfor %>
      <% if block.grounds %>
  grounds: [<< inline(block.grounds) >>],
      <% endif %>
)
    <% elif block.kind == "remark" %>
#remark(<< string(block.mark) >>)[<< inline(block.title) >>][
<< body(block.blocks, room - 2) >>]
    <% elif block.kind == "bullets" %>
<%+ if block.start is none %>#list(<% else %>#enum(start: << block.start | safe >>, <% endif %>tight: false, spacing: 0.95em,
      <% for entry in block.entries %>
  [<< body(entry, room - 2.5) | trim >>],
      <% endfor %>
)
    <% elif block.kind == "glossary" %>
#glossary(<% for entry in block.entries %>[<< inline(entry) >>], <% endfor %>)
    <% elif block.kind == "quote" %>
#pad(x: 2em)[
<< body(block.blocks, room - 5) >>]
    <% elif block.kind == "listing" %>
#raw(<< string(block.lines | join("\n")) >>, block: true)
    <% elif block.kind == "table" %>
      <% set alignments = {"l": "left", "c": "center", "r": "right"} %>
      <% set shares, scale = block | layout(room) %>
#tabulated(
  scale: << scale | safe >>,
  breakable: << (block.rows | length > 8 or shares | length > 0) | lower | safe >>,
  columns: <% if shares %>(<% for share in shares %><< share | safe >>fr, <% endfor %>)<% else %><< block.columns | length | safe >><% endif %>,
  align: (<% for column in block.columns %><< alignments[column] | safe >> + horizon, <% endfor %>),
  table.hline(),
  table.header(<% for cell in block.head %>[<< inline(cell) >>], <% endfor %>),
  table.hline(stroke: 0.4pt),
      <% for row in block.rows %>
  <%+ for cell in row %>[<< inline(cell) >>], <% endfor +%>
      <% endfor %>
  table.hline(),
)
    <% elif block.kind == "rule" %>
#align(center, line(length: 30%, stroke: 0.4pt))
    <% elif block.kind == "picture" %>
#picture(<< string(block.name) >>, << string(block.description) >>)
    <% elif block.kind == "figure" %>
      <% set plot = block.plot %>
#plot(
  size: (<< plot.width | safe >>, << plot.height | safe >>),
  labels: ([<< plot.x_label >>], [<< plot.y_label >>]),
  ticks: (<< ticks(plot.x_ticks) >>, << ticks(plot.y_ticks) >>),
  bands: (<< points(plot.outer_band) >>, << points(plot.inner_band) >>),
  fit: << points(plot.line) >>,
  data: << points(plot.points) >>,
)[<< inline(block.caption) >>]
    <% endif %>

  <% endfor %>
<% endmacro -%>

#let ink = rgb("1F4E8C")
#let quiet = rgb("666666")
#let marks = (
<% for mark, sign in marks.items() %>
  << mark | safe >>: (sign: << string(sign) >>, colour: rgb(<< string(colours[mark]) >>), size: << (0.8 if mark in ("proved", "given") else 1.15) | safe >>em),
<% endfor %>
)
<# In Chinese text, quotation marks and dashes come from the Chinese font. #>
<% set latin = '(name: "New Computer Modern", covers: "latin-in-cjk")' if front.language == "zh" else '"New Computer Modern"' %>
#let fonts(chinese) = (<< latin | safe >>, "New Computer Modern Math", chinese, "Libertinus Serif")

#set document(title: << string(front.title) >>, author: << string(front.author) >>, date: datetime.today())
#set page(
  width: << paper.width | safe >>mm, height: << paper.height | safe >>mm, margin: << paper.margin | safe >>mm,
  numbering: "1",
)
#set text(font: fonts("Noto Serif SC"), size: << paper.type_size | safe >>pt, lang: << string(front.language) >>)
#set par(justify: true, leading: << ("0.9em" if front.language == "zh" else "0.7em") | safe >>, spacing: 1.15em)
#set table(stroke: none, inset: (x: 0.6em, y: 0.45em))
#set table.hline(stroke: 0.8pt)
#set list(indent: 1em)
#set enum(indent: 1em)
#show table: set par(justify: false)
#show math.equation: set text(font: ("New Computer Modern Math", "Noto Serif SC"), weight: 400)
#show raw: set text(font: ("DejaVu Sans Mono", "Noto Sans SC"))
#show link: set text(fill: ink)
// The Chinese fonts have no bold, so the sans-serif face stands in for it, as is usual in print.
#show strong: set text(font: fonts("Noto Sans SC"))
#show heading: set text(font: fonts("Noto Sans SC"))
#show heading: set block(above: 1.7em, below: 1em)
// A very long word may break anywhere.
#show regex("[!-~]{30,}"): word => word.text.clusters().map(box).join()

// What the formulas are built from.
#let seq(..parts) = parts.pos().sum(default: [])
#let gap(size) = h(size)
#let words(string) = math.class("normal", text(font: fonts("Noto Serif SC"), string))
#let typed(string) = math.class("normal", raw(string))
#let boxed(body) = box(stroke: 0.4pt, inset: (x: 0.3em), outset: (y: 0.4em), $display(body)$)
#let step(mark, sign) = math.class("relation", math.attach(
  math.limits(sign),
  t: text(fill: marks.at(mark).colour, size: marks.at(mark).size, marks.at(mark).sign),
))
#let reference(number, anchor) = {
  if anchor == "" [(#number)] else { link(label(anchor))[(#number)] }
}
#let blank(number, width) = math.class("normal", box(
  width: width, height: 2.4em, baseline: 0.7em, stroke: (bottom: 0.5pt),
  align(bottom + left, pad(bottom: 0.25em, text(size: 0.7em, fill: quiet, number))),
))

// A short formula is not broken, and a tall one pushes the lines apart.
#let formula(short: false, tall: false, body) = {
  set text(top-edge: "bounds", bottom-edge: "bounds") if tall
  if short { box(body) } else { body }
}

// Each line is its two sides, its number and its anchor. The sides meet at one point.
#let equations(..lines, grounds: none) = block(width: 100%, above: 1em, layout(page => {
  set text(top-edge: "bounds", bottom-edge: "bounds")
  set par(justify: false)
  let shown(body) = box($display(body)$)
  let lines = lines.pos().map(((left, right, number, anchor)) => (
    whole: shown(left.body + math.class("normal", []) + right.body),
    left: measure(shown(left.body)).width,
    tag: if number != "" [(#number)#metadata(none)#label(anchor)],
  ))
  let widest(size) = calc.max(0pt, ..lines.map(size))
  let left = widest(line => line.left)
  let width = left + widest(line => measure(line.whole).width - line.left)
  let room = page.width - widest(line => if line.tag == none { 0pt } else { measure(line.tag).width + 8pt })
  let start = calc.max(0pt, calc.min((page.width - width) / 2, room - width))
  for (k, line) in lines.enumerate() {
    let indent = start + left - line.left
    let factor = calc.min(1, (room - indent) / calc.max(1pt, measure(line.whole).width))
    let whole = if factor < 0.999 { text(size: factor * 1em, line.whole) } else { line.whole }
    // A page may end in a long derivation, but not near either of its ends.
    let keeps = if k == lines.len() - 1 { grounds != none } else { k < 2 or k > lines.len() - 4 }
    block(width: 100%, spacing: 0.75em, sticky: keeps, box(width: 100%, {
      box(width: indent)
      whole
      h(1fr)
      line.tag
    }))
  }
  if grounds != none {
    set text(size: 0.78em, fill: quiet, top-edge: "cap-height", bottom-edge: "baseline")
    block(width: 100%, above: 1.1em, breakable: false, align(center, grounds))
  }
}))

#let remark(mark, title, body) = block(
  width: 100%, inset: (left: 0.9em, y: 0.4em), stroke: (left: 1.5pt + marks.at(mark).colour),
  breakable: false,
  {
    set text(size: 0.9em)
    set par(justify: false)
    par(text(fill: marks.at(mark).colour, title))
    body
  },
)

#let glossary(..entries) = {
  set par(justify: false, hanging-indent: 2em, spacing: 0.85em)
  let halves = entries.pos().chunks(calc.ceil(entries.pos().len() / 2))
  block(
    breakable: halves.first().len() > 8,
    grid(columns: (1fr, 1fr), gutter: 1.5em, ..halves.map(half => half.map(par).join())),
  )
}

#let tabulated(scale: 1, breakable: false, ..parts) = {
  set text(size: scale * 1em)
  align(center, block(breakable: breakable, table(..parts)))
}

#let picture(name, description) = layout(page => {
  let size = measure(image(name))
  let factor = calc.min(1, page.width / size.width, 0.5 * page.height / size.height)
  align(center, image(name, alt: description, width: factor * size.width))
})

#let plot(size: none, labels: none, ticks: none, bands: none, fit: none, data: none, caption) = {
  let unit = << (paper.room * 0.0072) | round(4) | safe >> * << paper.type_size | safe >>pt
  let (width, height) = size.map(length => length * unit)
  let at((x, y)) = (x * unit, height - y * unit)
  let put(point, body) = place(dx: point.at(0), dy: point.at(1), body)
  let around(side, body) = box(width: 0pt, height: 0pt, place(side, box(width: width, align(side, body))))
  let frame = box(width: width, height: height, {
    set text(size: 0.8em)
    for (band, light) in bands.zip((88%, 68%)) {
      place(polygon(fill: ink.lighten(light), ..band.map(at)))
    }
    place(line(start: at(fit.first()), end: at(fit.last()), stroke: 0.9pt + ink))
    for point in data { put(at(point), move(dx: -1.3pt, dy: -1.3pt, circle(radius: 1.3pt, fill: black))) }
    place(rect(width: width, height: height, stroke: 0.4pt + quiet))
    for (x, label) in ticks.first() {
      put(at((x, 0)), line(angle: 90deg, length: 3pt, stroke: 0.4pt + quiet))
      put(at((x, -2)), around(center + top, label))
    }
    for (y, label) in ticks.last() {
      put(at((0, y)), line(angle: 180deg, length: 3pt, stroke: 0.4pt + quiet))
      put(at((-2, y)), around(right + horizon, label))
    }
    put(at((size.first() / 2, -7)), around(center + top, labels.first()))
    put(at((0, size.last() + 2)), around(left + bottom, labels.last()))
  })
  block(width: 100%, breakable: false, {
    align(center, pad(top: 1.6em, bottom: 2.4em, block(align(left, frame))))
    pad(x: 2em, text(size: 0.9em, caption))
  })
}
<% block preamble %><% endblock %>

<% block title %>
#align(center, {
  set par(justify: false)
<% if front.course %>
  block(text(size: 1.15em)[<< front.course >>])
<% endif %>
  block(text(size: 1.6em, strong[<< front.title >>]))
<% for line in (handout.subtitle, front.author) if line %>
  block(text(size: 1.15em)[<< line >>])
<% endfor %>
<% if handout.legend %>
  block(above: 1.5em, text(size: 0.78em, fill: quiet)[<< inline(handout.legend) >>])
<% endif %>
  v(0.6em)
})
<% endblock %>

<% block content %><< body(handout.blocks, paper.room) >><% endblock %>

<% block summary %><< body(handout.summary, paper.room) >><% endblock %>

<% block appendix %><< body(handout.appendix, paper.room) >><% endblock %>
