// Sheets of nine cards, each followed by its backs. The grid is centred on the paper, so the two
// sides meet when the sheet is turned.
#import "cards.typ": *
#show: handout.with(margin: 0pt, footer: none)

#let across = 3
#let down = 3

#let cut-marks = pdf.artifact({
  let mark(x, y, dx, dy) = place(line(start: (x - dx, y - dy), end: (x + dx, y + dy), stroke: 0.4pt))
  for column in range(across + 1) {
    for row in range(down + 1) {
      let (x, y) = (card-width * column, card-height * row)
      mark(x, y, 1.8mm, 0mm)
      mark(x, y, 0mm, 1.8mm)
      if column in (0, across) { mark(x + if column == 0 { -6mm } else { 6mm }, y, 3mm, 0mm) }
      if row in (0, down) { mark(x, y + if row == 0 { -4mm } else { 4mm }, 0mm, 1.5mm) }
    }
  }
})

// A line up the waste at one side, between two cut marks.
#let margin-note(side, row, body) = place(
  dx: if side == left { -3.6mm } else { card-width * across + 3.6mm } - card-height / 2,
  dy: card-height * (row + 0.5) - 2mm,
  rotate(-90deg, box(width: card-height, height: 4mm, align(center + horizon, text(size: small, body)))),
)

#let sheet(body) = page(place(center + horizon, box(
  width: card-width * across,
  height: card-height * down,
  align(left + top, body),
)))

#let at(nth, body, mirrored: false) = {
  let (row, column) = (calc.quo(nth, across), calc.rem(nth, across))
  place(dx: card-width * if mirrored { across - 1 - column } else { column }, dy: card-height * row, body)
}

#let sheets = data.figures.cards.chunks(across * down)
#if "preview" in sys.inputs { sheets = (sheets.at(1),) }
#for (nth, cards) in sheets.enumerate(start: 1) {
  sheet({
    margin-note(left, 0, heading(text(size: small)[#data.title, sheet #nth of #sheets.len()]))
    margin-note(left, 1, credit)
    margin-note(left, 2)[Print at 100%, on both sides, turning on the long edge.]
    for (row, (title, value)) in data.options.enumerate() { margin-note(right, row)[#title: *#value*] }
    cut-marks
    for (place, card) in cards.enumerate() { at(place, face(card)) }
  })
  sheet(for place in range(cards.len()) { at(place, back, mirrored: true) })
}
