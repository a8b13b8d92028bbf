// The complete rules. They are plain text; a ruling has a bar beside it, an option a dashed box,
// and an example a rule above and below, so that none of them depends on colour.
#import "tables.typ": *
#import "art.typ": emblem

#let gutter = 24mm // The margin in which asides are labelled.
#let wide(body, ..spacing) = block(width: 100%, ..spacing, pad(left: -gutter, body))

#show: handout.with(
  size: 11pt,
  margin: (left: 20mm + gutter, right: 20mm, top: 20mm, bottom: 24mm),
  footer: wide(footer),
  footer-descent: 9mm,
)
#set par(leading: 0.56em, spacing: 0.95em, justify: true)
#set list(spacing: 0.75em)
#set enum(spacing: 0.75em)

#let words(spans) = spans.map(span => {
  if span.kind == "text" { return suited(span.text) }
  let body = words(span.spans)
  if span.kind == "strong" { return strong(body) }
  if span.kind == "em" { return emph(body) }
  body
  // A link cannot be followed on paper, so it gives the page that it leads to.
  if span.to.starts-with("#") {
    context {
      let pages = query(label(span.to.slice(1))).map(target => target.location().page())
      if pages != () { text(weight: "regular")[ (page~#pages.first())] }
    }
  }
}).join()

#let plain(spans) = spans.map(span => if span.kind == "text" { span.text } else { plain(span.spans) }).join()
#let anchor(name) = [#metadata(none)#label(name)]

#let labelled(kind, title, body, ..style) = block(breakable: false, spacing: 4mm, width: 100%, {
  place(dx: -gutter, dy: style.at("inset").y + 0.3mm, box(width: gutter - 4mm, align(right, caps(kind, size: 10pt, fill: accent, weight: "semibold"))))
  block(width: 100%, ..style, {
    set text(size: 10pt)
    set par(spacing: 0.75em, leading: 0.5em)
    block(below: 0.65em, strong(title))
    body
  })
})

#let choice(value) = (
  box(baseline: 0.1mm, width: 2.6mm, height: 2.6mm, radius: 50%, stroke: 0.7pt + ink, fill: if value.chosen { ink }),
  [#if value.chosen [*#value.label* (in force)] else { value.label }],
  value.meaning,
)

#let die(roll) = box[#text(size: small)[d#roll.sides]#h(0.8mm)#box(radius: 0.8mm, stroke: 0.6pt + ink, inset: (x: 1mm), outset: (y: 0.7mm), text(size: small, weight: "bold", str(roll.face)))]

#let result(report) = {
  set par(justify: false)
  let rolled = report.steps.any(step => step.dice != ())
  let row(step) = (
    ..if rolled { (step.dice.map(die).join(h(1.6mm)),) },
    [#suited(step.text) #aside(step.aside)],
  )
  pad(left: 3mm, grid(
    columns: if rolled { (auto, 1fr) } else { 1fr },
    column-gutter: 3mm,
    row-gutter: 2.1mm,
    ..report.steps.map(row).flatten(),
  ))
  par(strong(report.summary))
}

#let bars(chart) = grid(
  columns: (auto, 1fr, auto),
  column-gutter: 3mm,
  row-gutter: 1.5mm,
  align: (right + horizon, left + horizon, right + horizon),
  ..chart.rows.map(row => (
    row.label,
    pdf.artifact(block(width: 100%, stroke: (left: hair), rect(width: row.size * 100%, height: 2.8mm, fill: accent))),
    row.text,
  )).flatten(),
)

#let title(node) = wide(below: 6mm, block(width: 100%, align(center, stack(
  spacing: 5mm,
  emblem(data.system.id, 26mm),
  heading(level: 1, text(size: 36pt, words(node.spans))),
  caps(size: 13pt, fill: accent)[For #data.system.game],
  emph(data.system.credit),
  double-rule,
))))

#let contents = wide(spacing: 7mm, block(width: 100%, {
  set text(size: 10pt)
  set par(justify: false)
  let label-of(name) = block(below: 2.5mm, caps(name, size: 12.5pt, fill: accent, weight: "semibold"))
  grid(
    columns: (1fr, 1fr),
    column-gutter: 10mm,
    {
      label-of[Contents]
      set outline.entry(fill: repeat(gap: 0.3em)[.])
      outline(title: none, target: heading.where(level: 2).or(heading.where(level: 3)), indent: level => 3mm * calc.max(0, level - 1))
    },
    {
      label-of[Options in force]
      for (name, value) in data.options { block(spacing: 1.9mm)[#name: *#value*] }
      v(2mm)
      label-of[How to read this]
      [Plain text is the rule as its author gave it. A *ruling*, with a bar beside it, is our
        decision where the author is silent or unclear. An *option*, in a dashed box, is a point on
        which tables differ.]
    },
  )
}))

#show heading.where(level: 2): it => block(above: 9mm, below: 4mm, sticky: true, wide(stack(
  spacing: 2.2mm,
  text(size: 20pt, it.body),
  pdf.artifact(line(length: 100%, stroke: 0.7pt + accent)),
)))
#show heading.where(level: 3): it => block(above: 7mm, below: 3mm, sticky: true, wide(caps(it.body, size: 14pt, fill: accent)))

#let lay-out(nodes) = for (nth, node) in nodes.enumerate() {
  if node.kind == "paragraph" {
    // A line that introduces a table or an option stays on its page.
    let next = nodes.at(nth + 1, default: (kind: none)).kind
    block(sticky: next in ("table", "option"), par(words(node.spans)))
  } else if node.kind == "heading" {
    [#heading(level: node.level, words(node.spans))#label(lower(plain(node.spans)).replace(" ", "-"))]
  } else if node.kind == "list" {
    (if node.ordered { enum } else { list })(tight: false, ..node.items.map(lay-out))
  } else if node.kind == "contents" {
    contents
  } else if node.kind == "table" {
    block(breakable: false, spacing: 5mm, {
      anchor("table-" + node.id)
      block(below: 1.8mm, caps(title-of(node.id), size: 11pt, weight: "bold"))
      let uneven = data.tables.at(node.id).rows.map(row => row.chance).dedup().len() > 1
      listing(node.id, size: 10pt, pad: 1.3mm, chances: uneven)
    })
  } else if node.kind == "ruling" {
    labelled([Ruling], node.title, lay-out(node.blocks), stroke: (left: 2.4pt + ink), inset: (left: 3.5mm, y: 1mm))
  } else if node.kind == "option" {
    let values = grid(columns: (auto, auto, 1fr), column-gutter: (2mm, 4mm), row-gutter: 2.2mm, ..node.values.map(choice).flatten())
    labelled([Option], node.title, { set par(justify: false); values }, radius: 2mm, stroke: (thickness: 0.8pt, paint: ink, dash: "dashed"), inset: (x: 3.5mm, y: 3mm))
  } else if node.kind == "example" {
    labelled([Example], emph(node.title), lay-out(node.blocks), fill: tint, stroke: (y: 0.6pt + accent), inset: (x: 3.5mm, y: 3mm))
  } else if node.kind == "result" {
    result(node)
  } else if node.kind == "chart" {
    labelled([Odds], node.title, { bars(node); if node.note != "" { par(aside(node.note)) } }, inset: (y: 1mm))
  } else {
    panic("No layout for " + node.kind)
  }
}

// The paragraph under the title is the system's promise, and is set apart.
#let (heading-one, promise, ..rest) = data.blocks
#title(heading-one)
#wide(align(center, block(width: 80%, text(size: 12.5pt, par(justify: false, words(promise.spans))))))
// A preview is the first page alone, so of what follows it only the headings need setting.
#if "preview" in sys.inputs {
  let cut = rest.position(node => node.kind == "table")
  rest = rest.enumerate().filter(((nth, node)) => cut == none or nth <= cut or node.kind == "heading")
  rest = rest.map(array.last)
}
#lay-out(rest)
