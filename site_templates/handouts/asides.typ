// What stands apart from a booklet's rules. A ruling has a bar beside it, an option a dashed box,
// and an example a rule above and below, so that none of them depends on colour.
#import "theme.typ": *

#let gutter = 24mm // The margin in which they are labelled.

#let labelled(kind, title, body, ..style) = block(breakable: false, spacing: 4mm, width: 100%, {
  place(dx: -gutter, dy: style.at("inset").y + 0.3mm, box(width: gutter - 4mm, align(right, caps(
    kind,
    size: 10pt,
    fill: accent,
    weight: "semibold",
  ))))
  block(width: 100%, ..style, {
    set text(size: 10pt)
    set par(spacing: 0.75em, leading: 0.5em)
    block(below: 0.65em, strong(title))
    body
  })
})

#let choice(value) = (
  box(
    baseline: 0.1mm,
    width: 2.6mm,
    height: 2.6mm,
    radius: 50%,
    stroke: 0.7pt + ink,
    fill: if value.chosen { ink },
  ),
  [#if value.chosen [*#value.label* (in force)] else { value.label }],
  value.meaning,
)

#let die(roll) = box[#text(size: small)[d#roll.sides]#h(0.8mm)#box(
    radius: 0.8mm,
    stroke: 0.6pt + ink,
    inset: (x: 1mm),
    outset: (y: 0.7mm),
    text(size: small, weight: "bold", str(roll.face)),
  )]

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
  ..chart
    .rows
    .map(row => (
      row.label,
      pdf.artifact(block(width: 100%, stroke: (left: hair), rect(
        width: row.size * 100%,
        height: 2.8mm,
        fill: accent,
      ))),
      row.text,
    ))
    .flatten(),
)

#let ruling = labelled.with([Ruling], stroke: (left: 2.4pt + ink), inset: (left: 3.5mm, y: 1mm))

#let example(title, body) = labelled(
  [Example],
  emph(title),
  body,
  fill: tint,
  stroke: (y: 0.6pt + accent),
  inset: (x: 3.5mm, y: 3mm),
)

#let option(title, values) = {
  let dashed = (thickness: 0.8pt, paint: ink, dash: "dashed")
  labelled([Option], title, radius: 2mm, stroke: dashed, inset: (x: 3.5mm, y: 3mm), {
    set par(justify: false)
    set grid(column-gutter: (2mm, 4mm), row-gutter: 2.2mm)
    grid(columns: (auto, auto, 1fr), ..values.map(choice).flatten())
  })
}

#let odds(chart) = labelled([Odds], chart.title, inset: (y: 1mm), {
  bars(chart)
  if chart.note != "" { par(aside(chart.note)) }
})
